with good_runs as (
    select * from {{ ref('stg_runs') }}
    where is_good
),

seen as (
    select
        good_runs.run_id,
        good_runs.run_number,
        good_runs.observed_at,
        sightings.* exclude (run_id),
        -- Judged when the run saw it, so that a later rebuild gives the same price.
        sightings.sale_price is not null
        and (good_runs.observed_at < sightings.sale_starts_at) is not true
        and (good_runs.observed_at >= sightings.sale_ends_before) is not true as is_on_sale
    from {{ source('raw', 'sightings') }} as sightings
    inner join good_runs on sightings.run_id = good_runs.sightings_run_id
)

select
    run_id,
    run_number,
    observed_at,
    item_id,
    if(is_on_sale, sale_price, price) as price,
    if(is_on_sale, coalesce(list_price, price), list_price) as list_price,
    shipping,
    in_stock
from seen
