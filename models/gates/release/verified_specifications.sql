{{ config(materialized='ephemeral') }}

with attested as (
    select * from {{ ref('attested_facts') }}
),

-- Of carbon and 12K carbon, which do not disagree, the better attested, and then the finer. Weights
-- that agree are one fact, with all of their sources. Each measurement is of another sample.
verified as (
    select
        racket_id,
        claim_id,
        (fact.claim_type, fact.attribute) = ('declared_specification', 'weight') as is_weight,
        if(is_weight, flatten(list(claims) over same), claims) as claims,
        struct_update(fact, sources := if(
            is_weight, list_sort(flatten(list(fact.sources) over same)), fact.sources
        )) as fact
    from attested
    window same as (partition by racket_id, fact.claim_type, fact.attribute)
    qualify row_number() over (
            same order by
                fact.band = 'high' desc, is_from_maker desc, length(fact.value) desc, claim_id
        ) = 1 or attested.fact.claim_type = 'measured_specification'
)

select
    racket_id,
    list(fact order by fact.claim_type, fact.attribute, claim_id) as facts,
    flatten(list(claims)) as claims
from verified
group by racket_id
