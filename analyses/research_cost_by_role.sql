-- Where the money and the time go, and how each model fails.
select
    role,
    model,
    count(*) as calls,
    count(failure_class) as failed_calls,
    string_agg(distinct failure_class, ', ' order by failure_class) as failure_classes,
    median(duration_ms) as median_ms,
    sum(input_tokens) as input_tokens,
    round(sum(cached_input_tokens) / nullif(sum(input_tokens), 0), 2) as cached_share,
    sum(output_tokens) as output_tokens,
    sum(cost) as known_cost,
    sum(cost) filter (where failure_class is not null) as known_cost_of_failures,
    count(*) - count(cost) as calls_of_unknown_cost
from {{ ref('stg_model_calls') }}
where {{ in_scope(day='started_at') }}
group by role, model
order by known_cost desc nulls last, role asc, model asc
