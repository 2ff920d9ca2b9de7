-- With too few days for a verdict, the page can still give the lowest price seen.
with spans as (
    select
        spans.racket_id,
        offers.retailer_name,
        spans.price,
        greatest(spans.first_day, today - rules.history_days + 1) as first_day,
        spans.last_day
    from {{ ref('offer_spans') }} as spans
    inner join {{ ref('offer_prices') }} as offers on spans.listing_id = offers.listing_id
    inner join {{ ref('price_verdicts') }} as verdicts on spans.racket_id = verdicts.racket_id
    cross join {{ ref('price_rules') }} as rules
    cross join (select cast(as_of as date) as today from {{ ref('stg_clock') }})  -- noqa: ST05
    where
        verdicts.verdict = 'too_early'
        and spans.is_buyable
        and spans.has_todays_name
        and spans.last_day > today - rules.history_days
),

days as (
    select
        *,
        {{ each_day('first_day', 'last_day') }} as day
    from spans
),

lowest as (
    select
        racket_id,
        min(price) as price,
        arg_min(day, (price, day)) as day,
        arg_min(retailer_name, (price, day, retailer_name)) as retailer_name,
        count(distinct day) as day_count,
        min(day) as since_day
    from days
    group by racket_id
    having day_count > 1
)

select lowest.*
from lowest
inner join {{ ref('best_prices') }} as best_prices on lowest.racket_id = best_prices.racket_id
-- A sale that began by its dates can be lower than any run has seen.
where lowest.price <= best_prices.price
