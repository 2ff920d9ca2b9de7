{{ config(materialized='quick_view') }}

select
    spans.listing_id,
    offers.racket_id,
    offers.retailer,
    offers.sku,
    spans.price,
    coalesce(first_run.observed_at, latest.repriced_at) as valid_from,
    if(
        first_run.observed_at is null, null, coalesce(next_run.observed_at, latest.repriced_at)
    ) as valid_to,
    doubts.doubt is not null as is_price_suspect
from {{ ref('price_spans') }} as spans
inner join {{ ref('offers') }} as offers on spans.listing_id = offers.listing_id
inner join {{ ref('last_sightings') }} as latest on spans.listing_id = latest.listing_id
left join {{ ref('price_doubts') }} as doubts
    on spans.listing_id = doubts.listing_id and spans.first_run_number = doubts.first_run_number
left join {{ ref('stg_runs') }} as first_run
    on offers.retailer = first_run.retailer and spans.first_run_number = first_run.run_number
left join {{ ref('stg_runs') }} as next_run
    on offers.retailer = next_run.retailer and spans.last_run_number + 1 = next_run.run_number
