with rules as (
    select
        price_rules.*,
        cast(clock.as_of as date) - price_rules.verdict_days as kept_after
    from {{ ref('price_rules') }} as price_rules
    cross join {{ ref('stg_clock') }} as clock
),

spans as materialized (
    select
        racket_id,
        listing_id,
        first_day,
        last_day,
        price
    from {{ ref('offer_spans') }}
    where is_buyable and last_day > (select rules.kept_after - rules.drop_days from rules)
),

-- An offer that has just appeared, or just come back into stock, has dropped nothing.
cuts as (
    select
        spans.*,
        spans.first_day - rules.drop_days as since_day,
        100 - rules.min_change_percent as kept_percent
    from spans
    cross join rules
    window story as (partition by spans.listing_id order by spans.first_day)
    qualify spans.first_day > rules.kept_after
        and lag(spans.last_day) over story >= since_day
        and spans.price * 100 <= lag(spans.price) over story * kept_percent
),

-- Measuring from the lowest earlier price, not from yesterday's, means that a shop cannot make a
-- drop by raising its price first.
falls as (
    select
        cuts.racket_id,
        cuts.first_day as day,
        cuts.listing_id,
        cuts.price,
        min(other.price) filter (where other.first_day < cuts.first_day) as previous_price
    from cuts
    inner join spans as other
        on cuts.racket_id = other.racket_id
            and cuts.first_day >= other.first_day
            and cuts.since_day <= other.last_day
    group by all
    having cuts.price = min(other.price)
        and cuts.price * 100 <= previous_price * min(cuts.kept_percent)
)

select
    falls.racket_id,
    falls.day,
    falls.listing_id,
    offers.retailer,
    offers.retailer_name,
    falls.price,
    falls.previous_price,
    cast(1 - falls.price / falls.previous_price as decimal(5, 4)) as drop_share,
    -- Rounded down, so that no drop is overstated.
    cast((falls.previous_price - falls.price) * 10000 as bigint)
    // cast(falls.previous_price * 100 as bigint) as percent,
    offers.status = 'live'
    and {{ is_buyable_price('offers') }}
    and offers.price <= falls.price as is_current
from falls
inner join {{ ref('offers') }} as offers on falls.listing_id = offers.listing_id
qualify row_number() over (
        partition by falls.racket_id, falls.day
        order by is_current desc, falls.listing_id asc
    ) = 1
