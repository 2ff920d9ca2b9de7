{{ config(materialized='ephemeral') }}

with claims as materialized (
    select * from {{ ref('claim_objections') }}
),

conflicts as materialized (
    select * from {{ ref('claim_conflicts') }}
),

cleared as (
    select * from {{ ref('claim_support') }}
)

select
    claims.*,
    cleared.* exclude (claim_id),
    case
        when claims.fault is null and claims.refusal is not null then 'evaluator_refused'
        when claims.objection is not null then claims.objection
        when conflicts.conflict is not null then conflicts.conflict
        when not claims.is_trusted then 'model_doubts_source'
        when cleared.rule is null and claims.is_only_hinted then 'only_hinted'
        when cleared.rule is null then 'one_family'
    end as shortfall
from claims
left join conflicts on claims.claim_id = conflicts.claim_id
left join cleared on claims.claim_id = cleared.claim_id
