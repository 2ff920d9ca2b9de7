{{ config(alias='price_spans', materialized='quick_table') }}

with shelves as (
    select
        racket_id,
        shop_id,
        shop_name,
        count(*) as listing_count
    from {{ ref('offer_prices') }}
    group by all
),

offered as (
    select
        spans.racket_id,
        spans.shop_id,
        greatest(spans.first_day, cast(edition.as_of as date) - edition.history_days + 1)
            as first_day,
        spans.last_day,
        spans.price,
        case when spans.is_buyable then 1 when not spans.is_price_suspect then 2 else 3 end
            as standing,
        shelves.listing_count
    from {{ ref('offer_spans') }} as spans
    inner join shelves on spans.racket_id = shelves.racket_id and spans.shop_id = shelves.shop_id
    cross join {{ ref('public_edition') }} as edition
    where spans.last_day > cast(edition.as_of as date) - edition.history_days
),

offered_days as (
    select
        *,
        {{ each_day('first_day', 'last_day') }} as day
    from offered
    where listing_count > 1
),

-- A shop may list one racket twice. Its price for the day is the lowest that could be bought.
shared_days as (
    select
        racket_id,
        shop_id,
        day,
        min((standing, price)) as best
    from offered_days
    group by all
),

pieces as (
    select * exclude (listing_count) from offered
    where listing_count = 1
    union all
    select
        racket_id,
        shop_id,
        day as first_day,
        day as last_day,
        best[2] as price,
        best[1] as standing
    from shared_days
),

prices as (
    select
        racket_id,
        shop_id,
        price,
        standing,
        list_sort(list(first_day)) as first_days,
        list_sort(list(last_day)) as last_days
    from pieces
    group by all
),

spans as (
    select
        * exclude (first_days, last_days),
        {{ joined_spans('first_days', 'last_days', 'day') }}  -- noqa
    from prices
)

select
    spans.racket_id,
    shelves.shop_name as shop,
    spans.first_day,
    spans.last_day,
    spans.price,
    ['buyable', 'sold_out', 'price_in_doubt'][spans.standing] as state,
    spans.shop_id
from spans
inner join shelves on spans.racket_id = shelves.racket_id and spans.shop_id = shelves.shop_id
