with researched as (
    select
        racket_id,
        max(started_at) as last_run_at
    from {{ ref('evidence_runs') }}
    where lapse is distinct from 'withdrawn'
    group by racket_id
),

counted as (
    select
        researched.racket_id,
        researched.last_run_at,
        count(*) filter (where claims.verdict = 'accepted' and claims.role = 'maker') > 0
            as has_official_evidence,
        count(*) filter (where claims.verdict = 'accepted' and claims.claim_type = 'performance')
        > 0 as has_independent_evidence,
        count(*) filter (
            where claims.verdict = 'accepted' and claims.role = 'tester'
            and {{ is_witnessed('claims.claim_type') }}
        ) > 0 as has_testers_word,
        count(*) filter (where claims.verdict = 'accepted') as accepted_claims,
        count(*) filter (where claims.verdict = 'conflicted') as conflicted_claims,
        list(distinct claims.attribute order by claims.attribute)
        filter (where claims.verdict = 'conflicted') as disputed_attributes,
        count(*) filter (where claims.rule = 'no_source') as open_questions
    from researched
    left join {{ judged_claims() }} as claims on researched.racket_id = claims.racket_id
    group by researched.racket_id, researched.last_run_at
)

select
    racket_id,
    has_official_evidence,
    has_independent_evidence,
    has_testers_word,
    list_filter(
        [
            if(has_official_evidence, null, 'official_evidence_absent'),
            if(has_independent_evidence, null, 'independent_performance_evidence_absent')
        ],
        lambda gap: gap is not null
    ) as gaps,
    accepted_claims,
    conflicted_claims,
    coalesce(disputed_attributes, []) as disputed_attributes,
    open_questions,
    last_run_at
from counted
