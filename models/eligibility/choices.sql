{{ config(materialized='quick_view') }}

with priorities as (
    {{ in_force('priorities') }}
),

picks as (
    {{ in_force('cohort_picks') }}
),

redirects as (
    select * from {{ ref('racket_redirects') }}
),

of_rackets as (
    select
        coalesce(redirects.racket_id, priorities.racket_id) as racket_id,
        arg_max(priorities.priority, priorities.priority_id) as priority
    from priorities
    left join redirects on priorities.racket_id = redirects.old_racket_id
    group by all
),

of_brands as (
    select
        lower(brand) as brand,
        arg_max(priority, priority_id) as priority
    from priorities
    group by all
),

cohort as (
    select
        coalesce(redirects.racket_id, picks.racket_id) as racket_id,
        arg_max(if(picks.is_picked, answers.recorded_at, null), picks.pick_id) as picked_at,
        arg_max(picks.is_picked, picks.pick_id) as is_picked
    from picks
    inner join {{ ref('stg_answers') }} as answers on picks.answer_id = answers.answer_id
    left join redirects on picks.racket_id = redirects.old_racket_id
    group by all
)

select
    rackets.racket_id,
    coalesce(of_rackets.priority, of_brands.priority, 'normal') as priority,
    if(cohort.is_picked, cohort.picked_at, null) as picked_at
from {{ ref('rackets') }} as rackets
left join of_rackets on rackets.racket_id = of_rackets.racket_id
left join of_brands on lower(rackets.brand) = of_brands.brand
left join cohort on rackets.racket_id = cohort.racket_id
