with good_runs as (
    select * from {{ ref('stg_runs') }}
    where is_good
)

select
    good_runs.run_id,
    good_runs.run_number,
    good_runs.observed_at,
    -- A crawl that did not read an item's page remembers the item from the last run that did.
    sightings.read_in_run_id is not null as is_remembered,
    coalesce(reading_runs.observed_at, good_runs.observed_at) as seen_at,
    sightings.item_id,
    -- Judged when the run saw it, so that a later rebuild gives the same history.
    {{ terms_at('sightings', 'good_runs.observed_at') }}
from {{ source('raw', 'sightings') }} as sightings
inner join good_runs on sightings.run_id = good_runs.sightings_run_id
left join good_runs as reading_runs on sightings.read_in_run_id = reading_runs.run_id
-- What a void run read goes with it.
where sightings.read_in_run_id is null or reading_runs.run_id is not null
