{{ config(materialized='ephemeral') }}

with bindings as materialized (
    select * from {{ ref('claim_bindings') }}
),

-- A refusal holds for that claim from that passage, whichever run quotes it and however much of it.
refusals as (
    select
        bindings.claim_id,
        arg_min(said.reason, (said.recorded_at, said.claim_id, said.reason)) as refusal
    from {{ source('research', 'claim_refusals') }} as said
    inner join bindings as refused on said.claim_id = refused.claim_id
    inner join bindings
        on
            refused.racket_id = bindings.racket_id
            and refused.claim_type = bindings.claim_type
            and refused.attribute = bindings.attribute
            and refused.value = bindings.value
            and coalesce(refused.family, refused.publisher)
            = coalesce(bindings.family, bindings.publisher)
    where refused.quote = bindings.quote
        or contains(refused.context, bindings.quote)
        or contains(bindings.context, refused.quote)
    group by bindings.claim_id
)

select
    *,
    {{ lowest('value') }} as low,
    {{ highest('value') }} as high,
    case
        when fault is not null then fault
        when family is null then 'unregistered_publisher'
        when registry_role not in granted_roles then 'role_not_granted'
        when repeats_another then 'reprint'
    end as objection,
    role in granted_roles and not is_reprint as is_trusted
from bindings
left join refusals using (claim_id)
