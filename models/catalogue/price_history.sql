{{ config(materialized='view') }}

select
    spans.listing_id,
    offers.racket_id,
    offers.retailer,
    offers.sku,
    spans.price,
    first_run.observed_at as valid_from,
    next_run.observed_at as valid_to,
    spans.is_price_suspect
from {{ ref('price_spans') }} as spans
inner join {{ ref('offers') }} as offers on spans.listing_id = offers.listing_id
inner join {{ ref('stg_runs') }} as first_run
    on offers.retailer = first_run.retailer and spans.first_run_number = first_run.run_number
left join {{ ref('stg_runs') }} as next_run
    on offers.retailer = next_run.retailer and spans.last_run_number + 1 = next_run.run_number
