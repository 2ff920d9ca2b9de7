{{ config(materialized='ephemeral') }}

with cited as (
    select * from {{ ref('claim_citations') }}
)

select
    cited.claim_id,
    max(facts.seen_at) as seen_at,
    bool_or(today.value is not null) as still_holds
from cited
inner join {{ source('research', 'owned_facts') }} as facts
    on
        cited.source_run_id = facts.run_id
        and cited.claim_type = facts.claim_type
        and lower(cited.value) = lower(facts.value)
left join {{ ref('owned_statements') }} as today
    on
        facts.listing_id = today.listing_id
        and facts.claim_type = today.claim_type
        and facts.value = today.value
        and cited.racket_id = today.racket_id
where
    (contains(cited.quote, facts.statement) or contains(facts.statement, cited.quote))
    and contains(cited.quote, replace(facts.value, '_', ' '))
group by cited.claim_id
