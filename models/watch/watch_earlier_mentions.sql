{{ config(materialized='ephemeral') }}

select
    item_id,
    rule,
    {{ site_of('item_key') }} as site,
    unnest(rackets) as racket
from {{ ref('watch_items') }}
where settled_run_id is not null
