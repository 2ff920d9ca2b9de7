{{ config(materialized='quick_view') }}

with paths as (
    select distinct
        category,
        string_split(category, '>') as steps
    from {{ ref('stg_items') }}
    where category is not null
)

select
    category,
    len(steps) as step_count,
    unnest(steps) as step,
    generate_subscripts(steps, 1) as place
from paths
