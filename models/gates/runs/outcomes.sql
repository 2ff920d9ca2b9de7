-- An outcome is history, so it is read from the record: it does not move when the rules do.
with runs as (
    select * from {{ source('research', 'runs') }}
),

ends as (
    select * from {{ source('research', 'run_ends') }}
),

calls as (
    select
        *,
        case when role = 'researcher' and failure_class is null then reply end as findings
    from {{ ref('stg_model_calls') }}
),

spending as (
    select
        run_id,
        count(*) as calls,
        count(failure_class) as failed_calls,
        sum(duration_ms) / 1000 as call_seconds,
        sum(input_tokens) as input_tokens,
        sum(cached_input_tokens) as cached_input_tokens,
        sum(output_tokens) as output_tokens,
        sum(cost) as known_cost,
        count(*) - count(cost) as calls_of_unknown_cost,
        flatten(list(json_extract_string(findings, '$.unsure[*]') order by started_at)) as unsure,
        arg_max(json_extract_string(findings, '$.missing[*]'), started_at) as missing
    from calls
    group by run_id
)

select
    runs.run_id,
    coalesce(redirects.racket_id, runs.racket_id) as racket_id,
    runs.racket_title,
    ends.outcome,
    ends.failure_class,
    ends.reason,
    runs.started_at,
    ends.finished_at,
    coalesce(spending.calls, 0) as calls,
    coalesce(spending.failed_calls, 0) as failed_calls,
    coalesce(spending.call_seconds, 0) as call_seconds,
    coalesce(spending.input_tokens, 0) as input_tokens,
    coalesce(spending.cached_input_tokens, 0) as cached_input_tokens,
    coalesce(spending.output_tokens, 0) as output_tokens,
    coalesce(spending.known_cost, 0) as known_cost,
    coalesce(spending.calls_of_unknown_cost, 0) as calls_of_unknown_cost,
    coalesce(spending.unsure, []) as unsure,
    coalesce(spending.missing, []) as missing
from runs
inner join ends on runs.run_id = ends.run_id
left join spending on runs.run_id = spending.run_id
left join {{ ref('racket_redirects') }} as redirects on runs.racket_id = redirects.old_racket_id
