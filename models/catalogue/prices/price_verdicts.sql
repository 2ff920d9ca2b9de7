with rules as (
    select
        price_rules.*,
        cast(clock.as_of as date) as today
    from {{ ref('price_rules') }} as price_rules
    cross join {{ ref('stg_clock') }} as clock
),

counted_offers as (
    select * from {{ ref('offer_prices') }}
    where is_counted
),

spans as materialized (
    select
        spans.racket_id,
        spans.listing_id,
        greatest(spans.first_day, rules.today - rules.verdict_days + 1) as first_day,
        spans.last_day,
        spans.is_buyable,
        spans.is_buyable and spans.has_todays_name as is_comparable,
        spans.price,
        {{ with_shipping_of('spans', 'best') }} as shipped_price
    from {{ ref('offer_spans') }} as spans
    inner join {{ ref('best_prices') }} as best on spans.racket_id = best.racket_id
    cross join rules
    where
        (spans.is_buyable or spans.may_be_true)
        and spans.last_day > rules.today - rules.verdict_days
),

comparable_spans as (
    select * from spans
    where is_comparable
),

days_seen as (
    select
        listing_id,
        sum(last_day - first_day + 1) as day_count
    from comparable_spans
    group by listing_id
),

-- Offers join the comparison in this order, the longest watched first.
queue as (
    select
        counted_offers.*,
        row_number() over (
            partition by counted_offers.racket_id
            order by
                days_seen.day_count desc, counted_offers.price asc, counted_offers.listing_id asc
        ) as place
    from counted_offers
    inner join days_seen on counted_offers.listing_id = days_seen.listing_id
),

sightings as (
    select
        queue.racket_id,
        queue.place,
        spans.price,
        spans.shipped_price,
        {{ each_day('spans.first_day', 'spans.last_day') }} as day
    from comparable_spans as spans
    inner join queue on spans.listing_id = queue.listing_id
),

-- For each day: how many offers from the head of the queue, with none missing, had a price.
unbroken as (
    select
        racket_id,
        day,
        place,
        min(price) over earlier as price,
        min(shipped_price) over earlier as shipped_price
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
        -- The lower median. Over this many groups, quantile_disc takes far more than linear time.
        list_sort(list(price))[(count(price) + 1) // 2] as usual_price,
        list_sort(list(shipped_price))[(count(shipped_price) + 1) // 2] as usual_shipped_price,
        max(price) as highest_price
    from unbroken
    group by racket_id, place
    having covered_days >= (select rules.min_covered_days from rules)
    qualify offer_count = max(offer_count) over (partition by racket_id)
),

panels as (
    select
        queue.racket_id,
        list_sort(list(distinct queue.shop_name)) as shops,
        list_sort(list(queue.listing_id)) as listing_ids,
        bool_or(queue.is_best) as has_best
    from queue
    inner join comparisons
        on queue.racket_id = comparisons.racket_id and queue.place <= comparisons.offer_count
    group by queue.racket_id
),

-- "Lowest" must hold at every shop and on every day that we saw, covered or not. A price in doubt
-- counts against it too, if it may be a real clearance.
floors as (
    select
        spans.racket_id,
        min(spans.price) filter (
            where spans.is_comparable and queue.place <= comparisons.offer_count
        ) as lowest_price,
        min(least(spans.price, spans.shipped_price)) filter (
            where spans.is_buyable or spans.price * rules.wide_ratio >= comparisons.usual_price
        ) as lowest_anywhere
    from spans
    cross join rules
    inner join comparisons
        on spans.racket_id = comparisons.racket_id and spans.last_day >= comparisons.since_day
    left join queue on spans.listing_id = queue.listing_id
    group by spans.racket_id
)

select
    best.racket_id,
    case
        when best.price is null then 'no_offer'
        when comparisons.racket_id is null then 'too_early'
        when best.price * 100 >= comparisons.usual_shipped_price * (100 + rules.min_change_percent)
            then 'above_usual'
        -- Call a price low only if it is low both with shipping and without.
        when
            best.price * 100 > least(comparisons.usual_price, comparisons.usual_shipped_price)
            * (100 - rules.min_change_percent)
            then 'usual'
        when panels.has_best and best.price <= floors.lowest_anywhere then 'lowest'
        else 'below_usual'
    end as verdict,
    if(comparisons.racket_id is null, null, best.price) as price,
    comparisons.usual_price,
    nullif(comparisons.usual_shipped_price, comparisons.usual_price) + best.shipping as usual_total,
    {{ percent_under('best.price', 'comparisons.usual_price') }} as percent_under_usual,
    if(comparisons.racket_id is null, null, least(floors.lowest_price, best.price)) as lowest_price,
    if(comparisons.racket_id is null, null, greatest(comparisons.highest_price, best.price))
        as highest_price,
    comparisons.since_day,
    comparisons.covered_days,
    panels.shops,
    panels.listing_ids
from {{ ref('best_prices') }} as best
cross join rules
left join comparisons on best.racket_id = comparisons.racket_id
left join panels on best.racket_id = panels.racket_id
left join floors on best.racket_id = floors.racket_id
