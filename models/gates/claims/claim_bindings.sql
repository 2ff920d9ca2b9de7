with claims as materialized (
    select * from {{ ref('claim_statements') }}
),

lanes as (
    select
        claim_type,
        bool_or(roles = 'catalogue') as is_owned
    from {{ ref('claim_rules') }}
    group by claim_type
),

players as (
    select distinct phrase from {{ ref('vocabulary') }}
    where role = 'player'
),

owned as (
    select
        claims.claim_id,
        max(facts.seen_at) as seen_at,
        bool_or(today.value is not null) as still_holds
    from claims
    inner join {{ source('research', 'owned_facts') }} as facts
        on
            claims.source_run_id = facts.run_id
            and claims.claim_type = facts.claim_type
            and lower(claims.value) = lower(facts.value)
    left join {{ ref('owned_statements') }} as today
        on
            facts.listing_id = today.listing_id
            and facts.claim_type = today.claim_type
            and facts.value = today.value
            and claims.racket_id = today.racket_id
    where
        (contains(claims.quote, facts.statement) or contains(facts.statement, claims.quote))
        and contains(claims.quote, replace(facts.value, '_', ' '))
    group by claims.claim_id
)

select
    claims.claim_id,
    claims.run_id,
    claims.racket_id,
    claims.source_id,
    claims.claim_type,
    claims.attribute,
    coalesce(claims.value, claims.stated_value) as value,
    allowed.broader,
    allowed.tolerance,
    claims.opinion_confidence,
    claims.is_hedged,
    owned.seen_at + to_days(allowed.lasts_days) as expires_at,
    claims.lane,
    claims.url,
    claims.publisher,
    claims.family,
    claims.registry_role,
    claims.role,
    claims.repeats_another,
    claims.is_reprint,
    claims.quote,
    claims.context,
    claims.language,
    claims.page_date,
    claims.seen_at,
    claims.source_reason,
    -- Order matters: a claim reports its first fault. No opinion of a model's is read here.
    case
        when claims.lapse is not null then claims.lapse
        when claims.claim_type in ('health', 'ranking') then 'never_accepted'
        when allowed.attribute is null or claims.value is null then 'not_in_vocabulary'
        when claims.source_id is null then 'no_source'
        when claims.source_verdict is null then 'unknown_source'
        when lanes.is_owned and claims.lane = 'web' then 'owned_lane_only'
        when claims.source_verdict != 'accepted' then 'source_rejected'
        when not lanes.is_owned and claims.lane = 'owned' then 'web_lane_only'
        when lanes.is_owned and owned.claim_id is null then 'value_not_in_quote'
        when expires_at <= clock.as_of or (expires_at is not null and not owned.still_holds)
            then 'expired'
        when lanes.is_owned then null
        when not claims.is_about_racket then 'about_another_racket'
        when not claims.is_value_in_quote then 'value_not_in_quote'
        when claims.value_count > 1 and allowed.tolerance is not null then 'two_values'
        when claims.is_about_another_thing then 'about_another_thing'
        when claims.is_negated then 'negated'
        when claims.is_unasserted then 'not_asserted'
        when claims.is_comparison then 'comparison'
        when claims.is_hearsay
            and claims.claim_type in ('measured_specification', 'performance', 'suitability')
            then 'hearsay'
        when claims.claim_type = 'measured_specification' and not claims.is_measured
            then 'not_measured'
        when claims.claim_type = 'player' and players.phrase is null then 'unknown_player'
    end as fault
from claims
cross join {{ ref('stg_clock') }} as clock
left join lanes on claims.claim_type = lanes.claim_type
left join {{ ref('claim_vocabulary') }} as allowed
    on
        claims.claim_type = allowed.claim_type
        and claims.attribute = allowed.attribute
        and coalesce(claims.value = allowed.value, allowed.value is null)
left join owned on claims.claim_id = owned.claim_id
left join players on {{ title_phrase('claims.value') }} = players.phrase
