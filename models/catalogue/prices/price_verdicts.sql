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

sightings as materialized (
    select
        daily.listing_id,
        daily.day,
        daily.price
    from {{ ref('daily_prices') }} as daily
    where daily.day > (select rules.today - rules.verdict_days from rules)
        and {{ is_buyable_price('daily') }}
),

days_seen as (
    select
        listing_id,
        count(*) as day_count
    from sightings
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

-- For each day: how many offers from the head of the queue, with none missing, had a price.
unbroken as materialized (
    select
        queue.racket_id,
        sightings.day,
        queue.place,
        min(sightings.price) over earlier as price
    from sightings
    inner join queue on sightings.listing_id = queue.listing_id
    window earlier as (partition by queue.racket_id, sightings.day order by queue.place)
    qualify queue.place = row_number() over earlier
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
        min(sightings.price) as lowest_price
    from sightings
    inner join compared_offers
        on sightings.listing_id = compared_offers.listing_id
            and sightings.day >= compared_offers.since_day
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
