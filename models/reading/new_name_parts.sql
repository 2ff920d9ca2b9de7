{{ config(materialized='quick_view') }}

with names as (
    select distinct
        names.title,
        names.brand_hint
    from ({{ names_in(ref('page_readings')) }}) as names
    anti join {{ ref('name_parts') }} as known
        on names.title = known.title and names.brand_hint = known.brand_hint
),

parts as (
    {{ read_names('names') }}
)

select * from parts
