with sentences as (
    select
        *,
        count(*) filter (where is_invention) over (partition by draft_id) as invention_count
    from {{ ref('sentences') }}
),

judged as (
    select
        draft_id,
        list_sort(list_distinct(list(block_id) filter (where verdict = 'refused')))
            as faulty_block_ids,
        arg_min(reason, sentence_id) filter (where verdict = 'refused') as first_reason,
        list(struct_pack(
            sentence_id, block_id, section, text, claim_ids, premise, verdict, rule, reason
        ) order by sentence_id) as sentences,
        bool_and(verdict = 'passed') as has_passed,
        bool_or(is_witnessed and verdict != 'refused') as has_witnessed_fact,
        any_value(invention_count) as invention_count
    from sentences
    where is_current
    group by draft_id
),

repairs as (
    select
        draft_id,
        count(repairs_block_id) as repair_count
    from {{ source('research', 'blocks') }}
    group by draft_id
),

drafts as (
    select
        drafts.draft_id,
        drafts.run_id,
        runs.racket_id,
        drafts.draft_id = max(drafts.draft_id) over (partition by drafts.run_id) as is_latest,
        coalesce(repairs.repair_count, 0) as repair_count,
        coalesce(judged.faulty_block_ids, []) as faulty_block_ids,
        coalesce(judged.sentences, []) as sentences,
        judged.has_passed,
        judged.has_witnessed_fact is true as has_witnessed_fact,
        -- A draft with two inventions is not trimmed, as the rules may have missed a third.
        (
            len(judged.faulty_block_ids) > 0
            and judged.has_witnessed_fact
            and judged.invention_count < 2
        ) is true as can_be_trimmed,
        case
            when judged.draft_id is null then 'The draft holds no sentence.'
            when len(judged.faulty_block_ids) > 0
                then 'A sentence was refused. ' || judged.first_reason
            when repairs.repair_count > 2 then 'The draft was repaired more than twice.'
        end as refusal
    from {{ source('research', 'drafts') }} as drafts
    inner join {{ ref('evidence_runs') }} as runs using (run_id)
    left join judged using (draft_id)
    left join repairs using (draft_id)
)

select
    * exclude (has_passed, refusal),
    case
        when refusal is not null then 'refused'
        when has_passed then 'passed'
        else 'unevaluated'
    end as verdict,
    coalesce(
        refusal, case when not has_passed then 'The evaluator has not judged every sentence.' end
    ) as reason
from drafts
