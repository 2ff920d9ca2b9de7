with good_runs as (
    select * from {{ ref('stg_runs') }}
    where is_good
)

select
    good_runs.run_id,
    good_runs.run_number,
    good_runs.observed_at,
    sightings.item_id,
    -- Judged when the run saw it, so that a later rebuild gives the same history.
    {{ terms_at('sightings', 'good_runs.observed_at') }}
from {{ source('raw', 'sightings') }} as sightings
inner join good_runs on sightings.run_id = good_runs.sightings_run_id
