{{ config(materialized='quick_view') }}

select
    {{ each_day('first_day', 'last_day') }} as day,
    listing_id,
    racket_id,
    retailer,
    sku,
    price,
    list_price,
    shipping,
    in_stock,
    is_price_suspect,
    is_buyable,
    shop_id
from {{ ref('offer_spans') }}
