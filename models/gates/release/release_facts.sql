{{ config(materialized='ephemeral') }}

select
    racket_id,
    claim_id,
    cast(claim_ids as varchar[]) as cited_ids,
    claims,
    is_from_maker,
    struct_pack(claim_type, attribute, value, band, is_hedged, sources) as fact
from {{ ref('citable_claims') }}
