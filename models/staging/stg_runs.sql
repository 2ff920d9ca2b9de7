{{ config(materialized='table') }}

with voids as (
    select
        run_id,
        arg_max(is_void, void_id) as is_void
    from {{ source('operator', 'run_voids') }}
    group by run_id
)

select
    runs.run_id,
    runs.retailer,
    runs.looked_at,
    -- A feed's own date wins, but a date in the future is a wrong clock.
    least(runs.feed_dated_at, runs.looked_at) as observed_at,
    runs.status,
    runs.cause,
    runs.message,
    runs.sightings_run_id,
    runs.item_count,
    runs.is_accepted,
    -- A run that repeats a void one repeats its fault.
    coalesce(own.is_void, false) or coalesce(repeated.is_void, false) as is_void,
    runs.status != 'failed' and own.is_void is not true and repeated.is_void is not true as is_good,
    if(is_good, row_number() over (
        partition by runs.retailer, is_good order by observed_at, runs.looked_at, runs.run_id
    ), null) as run_number
from {{ source('raw', 'runs') }} as runs
left join voids as own on runs.run_id = own.run_id
left join voids as repeated on runs.sightings_run_id = repeated.run_id
where runs.looked_at <= (select as_of from {{ ref('stg_clock') }})
