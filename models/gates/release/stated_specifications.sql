{{ config(materialized='ephemeral') }}

with attested as (
    select * from {{ ref('attested_facts') }}
),

-- What one family alone says, where no feed says anything and nothing is verified.
lone_words as (
    select
        claims.racket_id,
        claims.attribute,
        list(struct_pack(claims.claim_id, band := 'stated') order by claims.claim_id) as claims,
        struct_pack(
            claims.claim_type, claims.attribute, claims.value, band := 'stated', is_hedged := false,
            sources := list_sort(list_distinct(list({{ quoted_source('claims') }})))
        ) as fact
    from {{ judged_claims() }} as claims
    anti join {{ ref('specifications') }} as shops
        on claims.racket_id = shops.racket_id and claims.attribute = shops.attribute
    anti join attested
        on claims.racket_id = attested.racket_id
            and claims.claim_type = attested.fact.claim_type
            and claims.attribute = attested.fact.attribute
    where claims.rule = 'one_family' and not claims.is_hedged
    group by claims.racket_id, claims.claim_type, claims.attribute, claims.value
    qualify row_number() over (
            partition by claims.racket_id, claims.attribute
            order by length(claims.value) desc, claims.value asc
        ) = 1
)

select
    racket_id,
    list(fact order by attribute) as facts,
    flatten(list(claims)) as claims
from lone_words
group by racket_id
