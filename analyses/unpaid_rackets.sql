-- Rackets that have readers, and no offer on sale whose link can earn.
with paying as (
    select distinct offers.racket_id
    from {{ ref('offer_prices') }} as offers
    inner join {{ ref('offer_links') }} as links on offers.listing_id = links.listing_id
    where offers.is_counted and links.is_tracked
)

select
    rackets.racket_title as racket,
    demand.views,
    best.availability,
    best.retailer as best_retailer,
    best.price as best_price,
    rackets.racket_id
from {{ ref('demand') }} as demand
inner join {{ ref('rackets') }} as rackets on demand.racket_id = rackets.racket_id
left join {{ ref('best_prices') }} as best on demand.racket_id = best.racket_id
left join paying on demand.racket_id = paying.racket_id
where
    demand.views > 0
    and paying.racket_id is null
    and {{ in_scope('demand.racket_id', 'best.retailer') }}
order by demand.views desc, racket asc, rackets.racket_id asc
