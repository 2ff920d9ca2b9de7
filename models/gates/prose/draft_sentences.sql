with blocks as (
    select
        *,
        block_id = max(block_id) over (partition by draft_id, section) as is_current
    from {{ source('research', 'blocks') }}
),

sentences as (
    select
        *,
        sentence_id in (
            select dropped.sentence_id from {{ source('research', 'dropped_sentences') }} as dropped
        ) as is_dropped
    from {{ source('research', 'sentences') }}
)

select
    sentences.sentence_id,
    runs.racket_id,
    drafts.run_id,
    drafts.draft_id,
    blocks.block_id,
    blocks.section,
    row_number() over (
        partition by blocks.block_id, sentences.is_dropped order by sentences.sentence_id
    ) as position,
    sentences.text,
    sentences.claim_ids,
    blocks.is_current and not sentences.is_dropped as is_current
from sentences
inner join blocks using (block_id)
inner join {{ source('research', 'drafts') }} as drafts using (draft_id)
inner join {{ ref('evidence_runs') }} as runs using (run_id)
