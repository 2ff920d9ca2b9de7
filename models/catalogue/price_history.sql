{{ config(materialized='view') }}

select
    spans.listing_id,
    offers.racket_id,
    offers.retailer,
    offers.sku,
    spans.price,
    spans.valid_from,
    spans.valid_to,
    spans.is_price_suspect
from {{ ref('price_spans') }} as spans
inner join {{ ref('offers') }} as offers on spans.listing_id = offers.listing_id
