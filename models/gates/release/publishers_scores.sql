{{ config(materialized='ephemeral') }}

with scores as (
    select
        racket_id,
        publisher,
        attribute,
        list(struct_pack(claim_id, band) order by claim_id) as claims,
        struct_pack(
            claim_type, attribute, value, band, is_hedged,
            sources := list_sort(list_distinct(list({{ quoted_source() }})))
        ) as fact
    from {{ judged_claims() }}
    where verdict = 'accepted' and claim_type = 'rating' and not is_hedged
    group by racket_id, publisher, claim_type, attribute, value, band, is_hedged
    -- Of a publisher's two scores for one thing, nothing tells which stands.
    qualify count(*) over (partition by racket_id, publisher, attribute) = 1
)

select
    racket_id,
    list(fact order by publisher, attribute != 'overall', attribute) as facts,
    flatten(list(claims)) as claims
from scores
group by racket_id
