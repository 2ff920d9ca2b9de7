with frozen as (
    select
        runs.racket_id,
        frozen.listing_id,
        arg_max(frozen.listing_hash, frozen.observation_id) as listing_hash
    from {{ source('research', 'frozen_listings') }} as frozen
    inner join {{ source('research', 'observations') }} as observations
        on frozen.observation_id = observations.observation_id
    inner join {{ ref('evidence_runs') }} as runs on observations.run_id = runs.run_id
    where runs.lapse is null
    group by runs.racket_id, frozen.listing_id
)

select listings.* replace ({{ shop_link('listings.url') }} as url)
from {{ ref('listing_texts') }} as listings
inner join {{ ref('listing_readings') }} as readings on listings.reading_id = readings.reading_id
left join frozen
    on listings.racket_id = frozen.racket_id and listings.listing_id = frozen.listing_id
where
    (listings.reading_id is distinct from frozen.listing_hash)
    -- A listing that has stopped saying something must be frozen too, to supersede what it said.
    and (len(readings.mentions) > 0 or frozen.listing_id is not null)
