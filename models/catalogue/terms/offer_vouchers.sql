{{ config(materialized='quick_view') }}

with vouchers as (
    select
        retailer,
        unnest(vouchers, recursive := true)  -- noqa: AL03
    from {{ ref('stg_feeds') }}
)

select distinct
    offers.listing_id,
    vouchers.code,
    vouchers.text,
    vouchers.last_day,
    vouchers.min_spend
from {{ ref('offer_prices') }} as offers
inner join vouchers on offers.retailer = vouchers.retailer
cross join {{ ref('stg_clock') }} as clock
where
    offers.is_on_sale
    and (cast(clock.as_of as date) between vouchers.first_day and vouchers.last_day) is not false
    and offers.price >= coalesce(vouchers.min_spend, 0)
