{{ config(materialized='ephemeral') }}

with claims as materialized (
    select * from {{ ref('claim_objections') }}
)

select
    claims.claim_id,
    claims.claim_type,
    others.claim_id as other_id,
    others.family,
    others.registry_role,
    others.role,
    others.is_trusted,
    others.is_unplaced_feed,
    others.is_only_hinted,
    others.lane = 'web' and others.registry_role in ('shop', 'maker') as is_sellers_page,
    -- One figure or range holds the other, or two measurements are as near as samples are.
    claims.attribute = others.attribute and (
        claims.value = others.value
        or (claims.low - others.low) * (claims.high - others.high) <= 0
        or abs(claims.low - others.low) <= nullif(claims.tolerance, 0) + 1e-9
    ) is true as is_alike,
    -- A refused claim supports nothing. It still contradicts, or its refusal would raise one.
    is_alike and others.refusal is null as agrees,
    if(
        claims.attribute = others.attribute,
        not is_alike
        and claims.tolerance is not null
        and (claims.broader is distinct from others.value)
        and (others.broader is distinct from claims.value)
        -- One racket could weigh what both of two overlapping ranges say.
        and (claims.low <= others.high and others.low <= claims.high) is not true,
        claims.value = others.value
    ) as contradicts
from claims
inner join claims as others
    on
        claims.racket_id = others.racket_id
        and claims.claim_type = others.claim_type
        and replace(claims.attribute, 'not_for_', '')
        = replace(others.attribute, 'not_for_', '')
where claims.objection is null and others.objection is null
