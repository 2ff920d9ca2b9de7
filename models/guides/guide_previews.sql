{{ config(alias='previews', materialized='quick_view') }}

with filters as (
    select
        opportunity_id as filter_id,
        filter
    from {{ ref('intents') }}
),

lists as (
    {{ guide_lists('filters') }}
)

select * from lists
