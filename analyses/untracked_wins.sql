-- Rackets whose best price earns nothing, with their readers and the gap to a link that earns.
with offers as (
    select
        offers.*,
        links.is_tracked
    from {{ ref('offer_prices') }} as offers
    inner join {{ ref('offer_links') }} as links on offers.listing_id = links.listing_id
    where offers.is_counted
),

wins as (
    select
        best.racket_id,
        best.retailer,
        best.price,
        tracked.retailer as tracked_retailer,
        tracked.price as tracked_price,
        -- As on the site, shipping counts only between two offers that both state it.
        tracked.price - best.price + coalesce(tracked.shipping - best.shipping, 0) as gap
    from offers as best
    left join offers as tracked on best.racket_id = tracked.racket_id and tracked.is_tracked
    where best.is_best and not best.is_tracked
    qualify row_number() over (partition by best.racket_id order by gap, tracked.listing_id) = 1
)

select
    rackets.racket_title as racket,
    demand.views,
    wins.* exclude (racket_id),
    wins.racket_id
from wins
inner join {{ ref('rackets') }} as rackets on wins.racket_id = rackets.racket_id
left join {{ ref('demand') }} as demand on wins.racket_id = demand.racket_id
where {{ in_scope('wins.racket_id', 'wins.retailer') }}
order by demand.views desc nulls last, racket asc, wins.racket_id asc
