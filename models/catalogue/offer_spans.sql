{{ config(materialized='view') }}

with suspect_spans as (
    select * from {{ ref('price_spans') }}
    where is_price_suspect
),

spans as (
    select
        offers.listing_id,
        offers.racket_id,
        offers.retailer,
        offers.sku,
        spans.first_day,
        spans.last_day,
        spans.price,
        spans.list_price,
        spans.shipping,
        spans.in_stock,
        suspect_spans.listing_id is not null as is_price_suspect
    from {{ ref('listing_spans') }} as spans
    inner join {{ ref('offers') }} as offers on spans.listing_id = offers.listing_id
    left join suspect_spans
        on spans.listing_id = suspect_spans.listing_id
            and spans.first_run_number = suspect_spans.first_run_number
    where spans.first_day <= spans.last_day
)

select
    *,
    {{ is_buyable_price('spans') }} as is_buyable
from spans
