with facts as materialized (
    select * from {{ ref('release_facts') }}
),

runs as (
    select
        runs.racket_id,
        runs.run_id,
        ends.outcome,
        coalesce(ends.finished_at, runs.started_at) as finished_at
    from {{ ref('evidence_runs') }} as runs
    left join {{ source('research', 'run_ends') }} as ends using (run_id)
    where runs.lapse is null
        and (ends.outcome in ('accepted', 'limited_evidence') or runs.origin != 'runner')
),

researched as (
    select
        racket_id,
        max(finished_at) filter (where outcome is not null) as finished_at,
        count(outcome) > 0 as has_run
    from runs
    group by racket_id
),

-- A later run that found less does not unseat an analysis that still passes.
chosen_drafts as (
    select
        drafts.racket_id,
        max(drafts.draft_id) as draft_id
    from {{ ref('drafts') }} as drafts
    inner join runs using (run_id)
    where drafts.is_latest and drafts.verdict = 'passed' and runs.outcome = 'accepted'
    group by drafts.racket_id
),

sentences as (
    select
        sentences.racket_id,
        sentences.sentence_id,
        sentences.section,
        sentences.text,
        list(facts.fact order by facts.claim_id) as facts,
        flatten(list(facts.claims)) as claims
    from {{ ref('draft_sentences') }} as sentences
    inner join chosen_drafts using (draft_id)
    inner join facts
        on sentences.racket_id = facts.racket_id
            and list_has_any(sentences.claim_ids, facts.cited_ids)
    where sentences.is_current
    group by all
),

prose as (
    select
        racket_id,
        list(struct_pack(section, text, facts) order by sentence_id) as sentences,
        flatten(list(claims)) as claims
    from sentences
    group by racket_id
),

scores as (
    select
        racket_id,
        list(fact order by fact.sources[1].publisher, fact.attribute != 'overall', fact.attribute)
            as facts,
        flatten(list(claims)) as claims
    from facts
    where fact.claim_type = 'rating'
    group by racket_id
),

-- The maker's own account needs no model, so a racket with no prose has it too.
makers_words as (
    select
        facts.racket_id,
        list(facts.fact order by facts.fact.claim_type desc, facts.claim_id asc)
            as facts,
        flatten(list(facts.claims)) as claims
    from facts
    anti join prose
        on facts.racket_id = prose.racket_id and list_has_any(facts.claims, prose.claims)
    where facts.fact.claim_type in ('positioning', 'player')
    group by facts.racket_id
),

stated as (
    select * from {{ ref('stated_specifications') }}
),

specifications as (
    select * from {{ ref('verified_specifications') }}
),

shown as materialized (
    select
        researched.*,
        prose.sentences,
        specifications.facts as verified,
        stated.facts as stated,
        scores.facts as scores,
        makers_words.facts as makers_word,
        disagreements.accounts as disagreements,
        disagreements.open_attributes,
        list_sort(list_distinct(list_concat(
            prose.claims, specifications.claims, stated.claims, scores.claims,
            makers_words.claims, disagreements.claims
        ))) as claims
    from researched
    left join prose using (racket_id)
    left join specifications using (racket_id)
    left join stated using (racket_id)
    left join scores using (racket_id)
    left join makers_words using (racket_id)
    left join {{ ref('disagreements') }} as disagreements using (racket_id)
),

-- A submission or a gathering is dated research only if the page shows something of it.
latest_shown as (
    select
        shown.racket_id,
        max(runs.finished_at) as finished_at
    from shown
    cross join unnest(shown.claims) as cited (claim)
    inner join {{ source('research', 'claims') }} as claims
        on cited.claim.claim_id = claims.claim_id
    inner join runs on claims.run_id = runs.run_id
    group by shown.racket_id
)

select
    rackets.racket_id,
    rackets.identity_fingerprint,
    chosen_drafts.draft_id,
    shown.claims,
    cast(to_json(struct_pack(
        rackets.racket_id,
        racket_name := rackets.racket_title,
        researched_on := cast(greatest(shown.finished_at, latest_shown.finished_at) as date),
        shown.has_run,
        sentences := coalesce(shown.sentences, []),
        verified := coalesce(shown.verified, []),
        stated := coalesce(shown.stated, []),
        scores := coalesce(shown.scores, []),
        makers_word := coalesce(shown.makers_word, []),
        disagreements := coalesce(shown.disagreements, []),
        -- Nothing is missing until somebody has looked for it.
        gaps := if(shown.has_run, coverage.gaps, []),
        disputed := coalesce(shown.open_attributes, [])
    )) as varchar) as document
from {{ ref('rackets') }} as rackets
inner join shown using (racket_id)
left join latest_shown using (racket_id)
left join chosen_drafts using (racket_id)
inner join {{ ref('coverage') }} as coverage using (racket_id)
where shown.has_run or latest_shown.finished_at is not null
