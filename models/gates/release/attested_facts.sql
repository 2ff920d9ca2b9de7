{{ config(materialized='ephemeral') }}

with facts as materialized (
    select * from {{ ref('release_facts') }}
)

select * from facts
where fact.claim_type in ('declared_specification', 'measured_specification')
    and fact.band in ('high', 'medium')
    and not fact.is_hedged
