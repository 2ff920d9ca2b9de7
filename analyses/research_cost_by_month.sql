-- What research cost each month, for a racket, an analysis and a claim. Failed runs are paid for.
with outcomes as (
    select
        *,
        cast(date_trunc('month', finished_at) as date) as month
    from {{ ref('outcomes') }}
    where {{ in_scope('racket_id', day='finished_at') }}
),

spending as (
    select
        month,
        count(distinct racket_id) as rackets,
        count(*) filter (where outcome = 'accepted') as analyses,
        count(*) filter (where outcome = 'failed') as failed_runs,
        sum(known_cost) as known_cost,
        sum(calls_of_unknown_cost) as calls_of_unknown_cost
    from outcomes
    group by month
),

accepted as (
    select
        outcomes.month,
        count(distinct [claims.racket_id, claims.claim_type, claims.attribute, claims.value])
            as accepted_claims
    from {{ ref('claims') }} as claims
    inner join outcomes on claims.run_id = outcomes.run_id
    where claims.verdict = 'accepted'
    group by outcomes.month
)

select
    spending.*,
    coalesce(accepted.accepted_claims, 0) as accepted_claims,
    round(spending.known_cost / spending.rackets, 4) as known_cost_per_racket,
    round(spending.known_cost / nullif(spending.analyses, 0), 4) as known_cost_per_analysis,
    round(spending.known_cost / accepted.accepted_claims, 4) as known_cost_per_accepted_claim
from spending
left join accepted on spending.month = accepted.month
order by spending.month
