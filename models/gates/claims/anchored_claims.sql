{{ config(materialized='ephemeral') }}

with weighed as materialized (
    select * from {{ ref('claim_shortfalls') }}
),

anchors as materialized (
    select
        weighed.claim_id,
        weighed.claim_type,
        facts.claim_id as anchor_id
    from weighed
    inner join {{ ref('claim_anchors') }} as causes
        on weighed.attribute = causes.attribute and weighed.value = causes.value
    inner join weighed as facts
        on weighed.racket_id = facts.racket_id and causes.anchor_attribute = facts.attribute
    where
        weighed.claim_type in ('performance', 'suitability')
        and facts.claim_type not in ('rating', 'positioning')
        and facts.shortfall is null
        and (
            facts.value in string_split(causes.anchor_values, '|')
            or (facts.low + facts.high) / 2 >= causes.at_least
            or (facts.low + facts.high) / 2 <= causes.at_most
        )
)

select
    claim_id,
    list_sort(list_distinct(list(anchor_id))) as anchor_claim_ids
from anchors
-- A trait bears out suitability only when it has an anchor of its own.
where claim_type = 'performance' or anchor_id in (select traits.claim_id from anchors as traits)
group by claim_id
