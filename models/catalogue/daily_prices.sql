{{ config(materialized='view') }}

-- A view, as a table would copy every sighting at every build. A day's last good run speaks for it.
with day_runs as (
    select arg_max(run_id, run_number) as run_id
    from {{ ref('stg_runs') }}
    where is_good
    group by retailer, cast(observed_at as date)
),

suspect_spans as (
    select * from {{ ref('price_spans') }}
    where is_price_suspect
)

select
    cast(sightings.observed_at as date) as day,
    offers.listing_id,
    offers.racket_id,
    offers.retailer,
    offers.sku,
    sightings.price,
    sightings.list_price,
    sightings.shipping,
    sightings.in_stock,
    suspect_spans.listing_id is not null as is_price_suspect
from {{ ref('stg_sightings') }} as sightings
inner join day_runs on sightings.run_id = day_runs.run_id
inner join {{ ref('listing_items') }} as listing_items on sightings.item_id = listing_items.item_id
inner join {{ ref('offers') }} as offers on listing_items.listing_id = offers.listing_id
left join suspect_spans
    on
        offers.listing_id = suspect_spans.listing_id
        and sightings.run_number = suspect_spans.first_run_number
