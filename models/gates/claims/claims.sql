with weighed as materialized (
    select * from {{ ref('claim_shortfalls') }}
),

anchored as (
    select * from {{ ref('anchored_claims') }}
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
