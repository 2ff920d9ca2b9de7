{{ config(materialized='ephemeral') }}

select
    * exclude (rackets),
    unnest(rackets) as racket
from {{ ref('watch_aged_pages') }}
where rule is null
