{{ config(materialized='ephemeral') }}

-- As a step of its reader's query, the view is worked out once for all that use it.
select * from {{ ref('watch_read_texts') }}
