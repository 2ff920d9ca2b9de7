{{ config(materialized='quick_view') }}

with runs as (
    select * from {{ ref('evidence_runs') }}
    where lapse is null
),

outcomes as (
    select * from {{ ref('outcomes') }}
),

finished as (
    select
        runs.racket_id,
        runs.started_at,
        outcomes.outcome,
        outcomes.finished_at
    from runs
    inner join outcomes on runs.run_id = outcomes.run_id
    where outcomes.outcome != 'failed'
    qualify row_number() over (partition by runs.racket_id order by runs.run_id desc) = 1
),

news as (
    select
        racket_id,
        started_at as found_at
    from runs
    where origin = 'submission'
    union all
    select
        racket_id,
        found_at
    from {{ ref('watch_leads') }}
    union all
    -- The operator's word on whose page it is releases claims that the last run could not use.
    select
        said.racket_id,
        answers.recorded_at as found_at
    from {{ source('operator', 'page_subjects') }} as said
    inner join {{ ref('stg_answers') }} as answers on said.answer_id = answers.answer_id
    where said.is_about and not answers.is_undone
),

latest_news as (
    select
        racket_id,
        max(found_at) as found_at
    from news
    group by racket_id
)

select
    finished.racket_id,
    finished.outcome,
    finished.finished_at,
    case
        when latest_news.found_at > finished.started_at then 'reopened'
        when clock.as_of >= finished.finished_at + to_days(cast(weights.value as integer))
            then 'aged'
        else 'standing'
    end as state
from finished
cross join {{ ref('stg_clock') }} as clock
inner join {{ ref('weights') }} as weights
    on weights.name = if(finished.outcome = 'accepted', 'baseline_days', 'limited_baseline_days')
left join latest_news on finished.racket_id = latest_news.racket_id
