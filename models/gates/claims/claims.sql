with bindings as materialized (
    select * from {{ ref('claim_bindings') }}
),

-- A refusal holds for that claim from that passage, whichever run quotes it and however much of it.
refusals as (
    select
        bindings.claim_id,
        arg_min(said.reason, (said.recorded_at, said.claim_id, said.reason)) as refusal
    from {{ source('research', 'claim_refusals') }} as said
    inner join bindings as refused on said.claim_id = refused.claim_id
    inner join bindings
        on
            refused.racket_id = bindings.racket_id
            and refused.claim_type = bindings.claim_type
            and refused.attribute = bindings.attribute
            and refused.value = bindings.value
            and coalesce(refused.family, refused.publisher)
            = coalesce(bindings.family, bindings.publisher)
    where refused.quote = bindings.quote
        or contains(refused.context, bindings.quote)
        or contains(bindings.context, refused.quote)
    group by bindings.claim_id
),

claims as materialized (
    select
        *,
        {{ lowest('value') }} as low,
        {{ highest('value') }} as high,
        case
            when fault is not null then fault
            when family is null then 'unregistered_publisher'
            when registry_role not in granted_roles then 'role_not_granted'
            when repeats_another then 'reprint'
        end as objection,
        role in granted_roles and not is_reprint as is_trusted
    from bindings
    left join refusals using (claim_id)
),

pairs as materialized (
    select
        claims.claim_id,
        claims.claim_type,
        others.claim_id as other_id,
        others.family,
        others.registry_role,
        others.role,
        others.is_trusted,
        others.is_unplaced_feed,
        others.is_only_hinted,
        others.lane = 'web' and others.registry_role in ('shop', 'maker') as is_sellers_page,
        -- One figure or range holds the other, or two measurements are as near as samples are.
        claims.attribute = others.attribute and (
            claims.value = others.value
            or (claims.low - others.low) * (claims.high - others.high) <= 0
            or abs(claims.low - others.low) <= nullif(claims.tolerance, 0) + 1e-9
        ) is true as is_alike,
        -- A refused claim supports nothing. It still contradicts, or its refusal would raise one.
        is_alike and others.refusal is null as agrees,
        if(
            claims.attribute = others.attribute,
            not is_alike
            and claims.tolerance is not null
            and (claims.broader is distinct from others.value)
            and (others.broader is distinct from claims.value)
            -- One racket could weigh what both of two overlapping ranges say.
            and (claims.low <= others.high and others.low <= claims.high) is not true,
            claims.value = others.value
        ) as contradicts
    from claims
    inner join claims as others
        on
            claims.racket_id = others.racket_id
            and claims.claim_type = others.claim_type
            and replace(claims.attribute, 'not_for_', '')
            = replace(others.attribute, 'not_for_', '')
    where claims.objection is null and others.objection is null
),

-- Conflicts go by the registry alone. Were a model's doubt to silence one side, it would raise
-- the other.
conflicts as materialized (
    select
        claim_id,
        case
            when bool_or(contradicts and registry_role = 'maker') then 'maker_disagrees'
            when bool_or(agrees and registry_role = 'maker') or not bool_or(contradicts) then null
            when claim_type = 'declared_specification'
                and {{ voices('pairs', 'agrees') }} >= 2
                and list_unique(list(family) filter (where contradicts)) < 2 then null
            else 'sources_disagree'
        end as conflict
    from pairs
    group by claim_id, claim_type
),

ways_open as (
    select
        pairs.claim_id,
        ways.rule,
        ways.band,
        ways.min_families,
        coalesce({{ band_rank('ways.band') }}, 0) as rank,
        {{ voices('pairs') }} as voice_count,
        bool_and(pairs.is_only_hinted) as needs_second_voice
    from pairs
    inner join conflicts on pairs.other_id = conflicts.claim_id
    inner join {{ ref('claim_rules') }} as ways
        on pairs.claim_type = ways.claim_type and pairs.role in string_split(ways.roles, '|')
    where pairs.agrees and pairs.is_trusted and conflicts.conflict is null
    group by pairs.claim_id, ways.rule, ways.band, ways.min_families
),

cleared as (
    select
        claim_id,
        arg_max(rule, rank) as rule,
        arg_max(band, rank) as band,
        max(voice_count) as family_count
    from ways_open
    -- One hint is not enough.
    where voice_count >= greatest(min_families, if(needs_second_voice, 2, 1))
    group by claim_id
),

weighed as materialized (
    select
        claims.*,
        cleared.* exclude (claim_id),
        case
            when claims.fault is null and claims.refusal is not null then 'evaluator_refused'
            when claims.objection is not null then claims.objection
            when conflicts.conflict is not null then conflicts.conflict
            when not claims.is_trusted then 'model_doubts_source'
            when cleared.rule is null and claims.is_only_hinted then 'only_hinted'
            when cleared.rule is null then 'one_family'
        end as shortfall
    from claims
    left join conflicts on claims.claim_id = conflicts.claim_id
    left join cleared on claims.claim_id = cleared.claim_id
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
),

anchored as (
    select
        claim_id,
        list_sort(list_distinct(list(anchor_id))) as anchor_claim_ids
    from anchors
    -- A trait bears out suitability only when it has an anchor of its own.
    where claim_type = 'performance' or anchor_id in (select traits.claim_id from anchors as traits)
    group by claim_id
),

judged as (
    select
        weighed.* exclude (rule),
        anchored.anchor_claim_ids,
        case
            when weighed.shortfall is not null then weighed.shortfall
            when weighed.claim_type = 'performance' and anchored.claim_id is null then 'no_anchor'
            when weighed.claim_type = 'suitability' and anchored.claim_id is null
                then 'not_borne_out'
            else weighed.rule
        end as rule
    from weighed
    left join anchored on weighed.claim_id = anchored.claim_id
)

select
    judged.claim_id,
    judged.run_id,
    judged.racket_id,
    judged.source_id,
    judged.claim_type,
    judged.attribute,
    judged.value,
    rules.verdict,
    judged.rule,
    if(judged.rule = 'source_rejected', judged.source_reason, concat_ws(
        ' ',
        rules.reason,
        if(judged.rule = 'evaluator_refused', 'It said: "' || judged.refusal || '"', null),
        'It reads as ' || replace(judged.read_value, '_', ' ') || '.',
        replace(rules.remedy, '{}', case
            when judged.rule in ('no_anchor', 'not_borne_out') then judged.anchors
            when judged.rule = 'role_not_granted' then array_to_string(judged.granted_roles, ' or ')
            when judged.rule = 'sources_disagree'
                then if(
                        judged.claim_type = 'declared_specification',
                        'the maker''s page, or two families against one, settled it',
                        'the other page no longer said so; until then, both sides are shown'
                    )
            else coalesce(judged.host, '')
        end)
    )) as reason,
    case
        when rules.verdict != 'accepted' then null
        -- A model's doubt may lower a band, though never to `declared`, which is the maker's own.
        when judged.opinion_confidence != 'declared'
            and {{ band_rank('judged.opinion_confidence') }} < {{ band_rank('judged.band') }}
            then judged.opinion_confidence
        else judged.band
    end as band,
    judged.rule in ('identity_changed', 'withdrawn', 'expired') as is_lapsed,
    judged.is_hedged,
    if(rules.verdict = 'accepted', judged.family_count, null) as family_count,
    coalesce(judged.anchor_claim_ids, []) as anchor_claim_ids,
    judged.expires_at,
    judged.lane,
    judged.url,
    judged.title,
    judged.publisher,
    judged.family,
    judged.role,
    judged.quote,
    judged.context,
    judged.language,
    judged.page_date,
    judged.seen_at
from judged
inner join {{ ref('evidence_rules') }} as rules on judged.rule = rules.rule
