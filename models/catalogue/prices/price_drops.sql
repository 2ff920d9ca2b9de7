with rules as (
    select
        price_rules.*,
        cast(clock.as_of as date) - price_rules.verdict_days as kept_after
    from {{ ref('price_rules') }} as price_rules
    cross join {{ ref('stg_clock') }} as clock
),

sightings as materialized (
    select
        daily.racket_id,
        daily.listing_id,
        daily.day,
        daily.price
    from {{ ref('daily_prices') }} as daily
    where daily.day > (select rules.kept_after - rules.drop_days from rules)
        and {{ is_buyable_price('daily') }}
),

racket_days as (
    select
        racket_id,
        day,
        min(price) as price
    from sightings
    group by racket_id, day
),

-- Measuring from the lowest earlier price, not from yesterday's, means that a shop cannot make a
-- drop by raising its price first.
falls as (
    select
        racket_days.*,
        racket_days.day - rules.drop_days as since_day,
        min(racket_days.price) over (
            partition by racket_days.racket_id order by racket_days.day
            range between to_days(rules.drop_days) preceding and interval 1 day preceding  -- noqa
        ) as previous_price
    from racket_days
    cross join rules
    qualify racket_days.day > rules.kept_after
        and racket_days.price * 100 <= previous_price * (100 - rules.min_change_percent)
),

-- An offer that has just appeared, or just come back into stock, has dropped nothing.
known_offers as (
    select
        falls.racket_id,
        falls.day,
        sightings.listing_id,
        falls.price,
        falls.previous_price
    from falls
    inner join sightings
        on falls.racket_id = sightings.racket_id
            and sightings.day between falls.since_day and falls.day
    group by all
    having count(*) > 1 and bool_or(sightings.day = falls.day and sightings.price = falls.price)
)

select
    known_offers.racket_id,
    known_offers.day,
    known_offers.listing_id,
    offers.retailer,
    offers.retailer_name,
    known_offers.price,
    known_offers.previous_price,
    cast(1 - known_offers.price / known_offers.previous_price as decimal(5, 4)) as drop_share,
    offers.status = 'live'
    and {{ is_buyable_price('offers') }}
    and offers.price <= known_offers.price as is_current
from known_offers
inner join {{ ref('offers') }} as offers on known_offers.listing_id = offers.listing_id
qualify row_number() over (
        partition by known_offers.racket_id, known_offers.day
        order by is_current desc, known_offers.listing_id asc
    ) = 1
