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
),

cited as materialized (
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
),

mentions as (
    select
        reading_id,
        unnest(mentions) as mention
    from {{ ref('page_readings') }}
    where reading_id in (select cited.reading_id from cited)
),

-- Each mention of the claim's attribute on its page.
said as (
    select
        cited.claim_id,
        mentions.mention.is_hedged,
        mentions.mention.value as read_value,
        mentions.mention.claim_type = cited.claim_type as is_same_type,
        try_cast(split_part(read_value, '/', 1) as double)
        / try_cast(split_part(read_value, '/', 2) as double) as score,
        if(
            is_same_type,
            read_value = cited.value or list_contains(cited.finer_values, read_value),
            score between cited.min_score and cited.max_score
        ) is true as holds_value,
        list_bool_or(list_transform(
            cited.quote_starts,
            lambda start: start <= mentions.mention.starts_at
            and mentions.mention.ends_at <= start + length(cited.quote)
        )) as is_quoted,
        {{ mention_subject('mentions.mention', 'cited') }} as is_about_racket,
        {{ mention_fault('mentions.mention') }} as doubt,
        -- A table's row outweighs a sentence, unless it rounds it. Either outweighs a hint.
        case
            when not mentions.mention.is_plain then 0
            when {{ is_rounding_of('cited.value', 'read_value') }} and not holds_value then 2
            when mentions.mention.is_labelled then 2
            else 1
        end as plainness,
        (cited.tolerance = 0 or cited.claim_type = 'rating')
        and (read_value is distinct from cited.broader)
        and not {{ is_rounding_of('read_value', 'cited.value') }}
        and (
            {{ lowest('read_value') }} <= {{ highest('cited.value') }}
            and {{ lowest('cited.value') }} <= {{ highest('read_value') }}
        ) is not true as differs
    from cited
    inner join mentions
        on cited.reading_id = mentions.reading_id and cited.attribute = mentions.mention.attribute
    where
        mentions.mention.claim_type in (
            cited.claim_type, if(cited.claim_type = 'performance', 'rating', '')
        )
),

faulted as (
    select
        *,
        case
            when not holds_value then 'value_not_in_quote'
            when is_about_racket = 'no' then 'about_another_racket'
            else coalesce(doubt, if(is_about_racket = 'unsettled', 'whose_page', null))
        end as fault,
        differs and not holds_value and doubt is null and is_about_racket = 'yes' and plainness > 0
            as says_otherwise
    from said
),

-- The best mention within the quote speaks for the claim.
best as (
    select
        claim_id,
        arg_min(
            struct_pack(fault, is_hedged, read_value),
            (
                fault is not null, fault != 'whose_page', not holds_value, is_hedged, fault,
                read_value
            )
        ) filter (where is_quoted) as mention,
        -- A middling score takes back a hint of praise, and no more than a hint.
        max(if(is_same_type, plainness, 0)) filter (where says_otherwise)
        >= max(plainness) filter (where fault is null) as is_taken_back,
        max(plainness) filter (where fault is null) = 0 as is_only_hinted
    from faulted
    group by claim_id
    having bool_or(is_quoted)
),

owned as (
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
)

select
    cited.* replace (coalesce(cited.value, cited.stated_value) as value),
    best.mention.is_hedged is true as is_hedged,
    best.is_only_hinted is true as is_only_hinted,
    if(best.mention.fault = 'value_not_in_quote', best.mention.read_value, null) as read_value,
    owned.seen_at + to_days(cited.lasts_days) as expires_at,
    -- Order matters: a claim reports its first fault. No opinion of a model's is read here.
    case
        when cited.lapse is not null then cited.lapse
        when cited.claim_type in ('health', 'ranking') then 'never_accepted'
        when not cited.is_in_vocabulary then 'not_in_vocabulary'
        when cited.source_id is null then 'no_source'
        when cited.source_verdict is null then 'unknown_source'
        when not cited.is_from_the_web and cited.lane != 'owned' then 'owned_lane_only'
        when cited.source_verdict = 'rejected' then 'source_rejected'
        when cited.source_rule = 'not_yet_read' then 'not_yet_read'
        when cited.is_from_the_web and cited.lane = 'owned' then 'web_lane_only'
        when cited.lane = 'owned' and owned.claim_id is null then 'value_not_in_quote'
        when expires_at <= clock.as_of or (expires_at is not null and not owned.still_holds)
            then 'expired'
        when cited.lane = 'owned' then null
        when cited.claim_type = 'player' and best.claim_id is null
            and cited.is_subject = 'yes' and contains(cited.quote, cited.value)
            then 'unknown_player'
        when best.claim_id is null then 'value_not_in_quote'
        when not ({{ is_plausible('cited.value', 'cited') }})
            then 'value_not_in_quote'
        else coalesce(best.mention.fault, if(best.is_taken_back, 'page_says_otherwise', null))
    end as fault
from cited
cross join {{ ref('stg_clock') }} as clock
left join best on cited.claim_id = best.claim_id
left join owned on cited.claim_id = owned.claim_id
