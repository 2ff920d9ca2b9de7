with outcomes as (
    select * from {{ ref('outcomes') }}
),

spending as (
    select
        racket_id,
        arg_max(racket_title, run_id) as racket_title,
        count(*) as runs,
        count(failure_class) as failed_runs,
        sum(calls) as calls,
        sum(call_seconds) as call_seconds,
        sum(input_tokens) as input_tokens,
        sum(cached_input_tokens) as cached_input_tokens,
        sum(output_tokens) as output_tokens,
        sum(known_cost) as known_cost,
        sum(calls_of_unknown_cost) as calls_of_unknown_cost
    from outcomes
    group by racket_id
),

-- Two sources for one fact are one claim to a reader, and a submission cost nothing.
accepted as (
    select
        claims.racket_id,
        count(distinct [claims.claim_type, claims.attribute, claims.value]) as claim_count
    from {{ ref('claims') }} as claims
    inner join outcomes on claims.run_id = outcomes.run_id
    where claims.verdict = 'accepted'
    group by claims.racket_id
)

select
    spending.*,
    coalesce(accepted.claim_count, 0) as accepted_claims,
    case when spending.calls_of_unknown_cost = 0 then spending.known_cost / accepted.claim_count end
        as cost_per_accepted_claim
from spending
left join accepted on spending.racket_id = accepted.racket_id
