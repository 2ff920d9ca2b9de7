{{ config(alias='price_spans', materialized='table') }}

-- A shop may list one racket twice. Its price for the day is the lowest that could be bought.
with shop_days as (
    select
        daily.racket_id,
        daily.retailer,
        daily.day,
        min(daily.price) filter (where {{ is_buyable_price('daily') }}) as buyable_price,
        min(daily.price) filter (where not daily.is_price_suspect) as believed_price,
        coalesce(buyable_price, believed_price, min(daily.price)) as shown_price
    from {{ ref('daily_prices') }} as daily
    where daily.day > (
            select cast(edition.as_of as date) - edition.history_days
            from {{ ref('public_edition') }} as edition
        )
    group by daily.racket_id, daily.retailer, daily.day
),

-- Listing each price's days, then cutting the lists, is much quicker than a window over all days.
prices as (
    select
        racket_id,
        retailer,
        shown_price as price,
        case
            when buyable_price is not null then 'buyable'
            when believed_price is not null then 'sold_out'
            else 'price_in_doubt'
        end as state,
        list_sort(list(day)) as days
    from shop_days
    group by all
),

spans as (
    select
        racket_id,
        retailer,
        price,
        state,
        -- noqa: disable=PRS,LT01
        unnest(list_filter(days, lambda day, n: n = 1 or days[n - 1] != day - 1)) as first_day,
        unnest(list_filter(days, lambda day, n: days[n + 1] is distinct from day + 1)) as last_day
    from prices  -- noqa: enable=all
)

select
    spans.racket_id,
    feeds.retailer_name as shop,
    spans.first_day,
    spans.last_day,
    spans.price,
    spans.state
from spans
inner join {{ ref('stg_feeds') }} as feeds on spans.retailer = feeds.retailer
