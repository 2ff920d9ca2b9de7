{{ config(materialized='ephemeral') }}

select
    *,
    -- A different title would be an error page, or a wall, at the same address.
    arg_max(text_hash, observation_id) over (
        partition by racket_id, lane, final_url, title, status, lapse
    ) as latest_hash
from {{ ref('observed_pages') }}
