{{ config(alias='choices', materialized='quick_view') }}

with in_force as (
    {{ in_force('guide_choices') }}
),

standing as (
    select
        filter,
        max(guide_choice_id) as guide_choice_id,
        arg_max(is_chosen, guide_choice_id) as is_chosen
    from in_force
    group by filter
),

-- A guide that is dropped stays public until the next promotion, so it still needs its list.
filters as (
    select distinct
        filter as filter_id,
        filter
    from {{ source('operator', 'guide_choices') }}
),

lists as (
    {{ guide_lists('filters') }}
)

select
    lists.*,
    coalesce(standing.is_chosen, false) as is_chosen,
    standing.guide_choice_id
from lists
left join standing on lists.filter = standing.filter
