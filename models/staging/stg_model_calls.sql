with requests as (
    select * from {{ source('research', 'model_requests') }}
),

replies as (
    select * from {{ source('research', 'model_replies') }}
)

select
    requests.call_id,
    requests.job,
    try_cast(regexp_extract(requests.job, '^research/(\d+)$', 1) as integer) as run_id,
    requests.step,
    requests.attempt,
    requests.role,
    requests.model,
    requests.api,
    requests.prompt_hash,
    requests.started_at,
    replies.duration_ms,
    replies.input_tokens,
    replies.cached_input_tokens,
    replies.output_tokens,
    replies.cost,
    coalesce(replies.cost, requests.worst_cost) as most_cost,
    case when replies.call_id is null then 'interrupted' else replies.failure_class end
        as failure_class,
    replies.failure,
    replies.reply
from requests
left join replies on requests.call_id = replies.call_id
