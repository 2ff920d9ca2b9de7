{{ config(materialized='ephemeral') }}

with proposed as (
    select
        claims.claim_id,
        claims.run_id,
        runs.racket_id,
        runs.lapse,
        claims.source_id,
        claims.opinion_confidence,
        claims.value as stated_value,
        lower(claims.claim_type) as kind,
        replace(replace(lower(claims.attribute), ' ', '_'), 'maneuver', 'manoeuvr') as trait,
        -- "8,50 / 10" is 8.5/10, and "360.0 - 375 g" is 360-375.
        regexp_replace(
            replace(lower(claims.value), ',', '.'), '\.0+\b|[ a-z€]+', '', 'g'
        ) as figures,
        case
            when kind in ('player', 'identity') then claims.value
            when kind = 'price' then cast(try_cast(figures as decimal(12, 2)) as varchar)
            when trait = 'balance_point' then cast(try_cast(figures as double) as varchar)
            when trait = 'weight' or kind = 'rating' then nullif(figures, '')
            else regexp_replace(lower(claims.value), '[ -]', '_', 'g')
        end as value
    from {{ source('research', 'claims') }} as claims
    inner join {{ ref('evidence_runs') }} as runs on claims.run_id = runs.run_id
)

select
    proposed.* exclude (kind, trait, figures),
    proposed.kind as claim_type,
    proposed.trait as attribute,
    allowed.* exclude (claim_type, attribute, value),
    allowed.attribute is not null and proposed.value is not null as is_in_vocabulary,
    sources.* exclude (source_id, run_id, racket_id, url, verdict, rule, reason),
    coalesce(sources.final_url, sources.url) as url,
    sources.run_id as source_run_id,
    sources.verdict as source_verdict,
    sources.rule as source_rule,
    sources.reason as source_reason
from proposed
left join {{ ref('sources') }} as sources
    on proposed.source_id = sources.source_id and proposed.racket_id = sources.racket_id
left join {{ ref('claim_vocabulary') }} as allowed
    on
        proposed.kind = allowed.claim_type
        and proposed.trait = allowed.attribute
        and coalesce(proposed.value = allowed.value, allowed.value is null)
