{{ config(materialized='quick_view') }}

{% set max_failed_runs = 3 %}

with scores as (
    select * from {{ ref('scores') }}
),

outcomes as (
    select * from {{ ref('outcomes') }}
),

since_last_success as (
    select *
    from outcomes
    qualify run_id > coalesce(
            max(run_id) filter (where outcome != 'failed') over (partition by racket_id), 0
        )
),

failures as (
    select
        racket_id,
        count(*) as failed_runs,
        arg_max(reason, run_id) as last_failure,
        cast(max(finished_at) as date) + 1 as retry_on
    from since_last_success
    group by racket_id
),

unfinished as (
    select
        runs.racket_id,
        min(runs.run_id) as run_id
    from {{ source('research', 'runs') }} as runs
    inner join {{ source('research', 'leases') }} as leases on runs.run_id = leases.run_id
    where runs.run_id not in (select outcomes.run_id from outcomes)
    group by runs.racket_id
)

select
    scores.racket_id,
    scores.racket_title,
    scores.rank,
    case
        when scores.decision = 'refused' then 'refused'
        when unfinished.run_id is not null then 'unfinished'
        when scores.decision = 'deferred' then 'deferred'
        when failures.failed_runs >= {{ max_failed_runs }} then 'waiting'
        when failures.failed_runs > 0 then 'retry'
        else 'new'
    end as state,
    case
        when state = 'unfinished' then 'Run ' || unfinished.run_id || ' has not finished.'
        when state in ('waiting', 'retry') then failures.last_failure
        else scores.reason
    end as reason,
    coalesce(failures.failed_runs, 0) as failed_runs,
    case when state = 'retry' then failures.retry_on end as retry_on,
    unfinished.run_id as unfinished_run_id
from scores
left join failures on scores.racket_id = failures.racket_id
left join unfinished on scores.racket_id = unfinished.racket_id
