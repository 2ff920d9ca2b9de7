with rules as (
    select
        price_rules.*,
        cast(clock.as_of as date) as today
    from {{ ref('price_rules') }} as price_rules
    cross join {{ ref('stg_clock') }} as clock
),

buyable_offers as (
    select
        offers.listing_id,
        offers.racket_id,
        offers.retailer_name,
        offers.price
    from {{ ref('offers') }} as offers
    where offers.status = 'live' and {{ is_buyable_price('offers') }}
),

spans as materialized (
    select
        spans.listing_id,
        greatest(spans.first_day, rules.today - rules.verdict_days + 1) as first_day,
        spans.last_day,
        spans.price
    from {{ ref('offer_spans') }} as spans
    cross join rules
    where spans.is_buyable and spans.last_day > rules.today - rules.verdict_days
),

days_seen as (
    select
        listing_id,
        sum(last_day - first_day + 1) as day_count
    from spans
    group by listing_id
),

-- Offers join the comparison in this order, the longest watched first.
queue as (
    select
        buyable_offers.*,
        row_number() over (
            partition by buyable_offers.racket_id
            order by
                days_seen.day_count desc, buyable_offers.price asc, buyable_offers.listing_id asc
        ) as place
    from buyable_offers
    inner join days_seen on buyable_offers.listing_id = days_seen.listing_id
),

sightings as (
    select
        queue.racket_id,
        queue.place,
        spans.price,
        {{ each_day('spans.first_day', 'spans.last_day') }} as day
    from spans
    inner join queue on spans.listing_id = queue.listing_id
),

-- For each day: how many offers from the head of the queue, with none missing, had a price.
unbroken as (
    select
        racket_id,
        day,
        place,
        min(price) over earlier as price
    from sightings
    window earlier as (partition by racket_id, day order by place rows unbounded preceding)
    qualify place = row_number() over earlier
),

-- The most offers that still share enough days. A newcomer stays out until it has them.
comparisons as (
    select
        racket_id,
        place as offer_count,
        count(*) as covered_days,
        min(day) as since_day,
        quantile_disc(price, 0.5) as usual_price,
        max(price) as highest_price
    from unbroken
    group by racket_id, place
    having covered_days >= (select rules.min_covered_days from rules)
    qualify offer_count = max(offer_count) over (partition by racket_id)
),

compared_offers as (
    select
        queue.*,
        comparisons.since_day
    from queue
    inner join comparisons
        on queue.racket_id = comparisons.racket_id and queue.place <= comparisons.offer_count
),

panels as (
    select
        racket_id,
        min(price) as price,
        list_sort(list(distinct retailer_name)) as shops,
        list_sort(list(listing_id)) as listing_ids
    from compared_offers
    group by racket_id
),

-- "Lowest" must hold on every day that we saw, also one on which another shop's feed failed.
floors as (
    select
        compared_offers.racket_id,
        min(spans.price) as lowest_price
    from spans
    inner join compared_offers
        on spans.listing_id = compared_offers.listing_id
            and spans.last_day >= compared_offers.since_day
    group by compared_offers.racket_id
)

select
    best_prices.racket_id,
    case
        when best_prices.price is null then 'no_offer'
        when comparisons.racket_id is null then 'too_early'
        when panels.price * 100 <= comparisons.usual_price * (100 - rules.min_change_percent)
            then if(panels.price <= floors.lowest_price, 'lowest', 'below_usual')
        when panels.price * 100 >= comparisons.usual_price * (100 + rules.min_change_percent)
            then 'above_usual'
        else 'usual'
    end as verdict,
    panels.price,
    comparisons.usual_price,
    least(floors.lowest_price, panels.price) as lowest_price,
    greatest(comparisons.highest_price, panels.price) as highest_price,
    comparisons.since_day,
    comparisons.covered_days,
    panels.shops,
    panels.listing_ids
from {{ ref('best_prices') }} as best_prices
cross join rules
left join comparisons on best_prices.racket_id = comparisons.racket_id
left join panels on best_prices.racket_id = panels.racket_id
left join floors on best_prices.racket_id = floors.racket_id
