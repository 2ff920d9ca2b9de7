with runs as (
    select
        runs.* replace (coalesce(redirects.racket_id, runs.racket_id) as racket_id),
        (runs.answer_id in ({{ undone_answers() }})) is true as is_undone
    from {{ source('research', 'runs') }} as runs
    left join {{ ref('racket_redirects') }} as redirects on runs.racket_id = redirects.old_racket_id
)

select
    runs.run_id,
    runs.racket_id,
    coalesce(rackets.racket_title, runs.racket_title) as racket_title,
    rackets.brand,
    runs.origin,
    runs.started_at,
    case
        when runs.is_undone then 'withdrawn'
        when (runs.identity_fingerprint is distinct from rackets.identity_fingerprint)
            then 'identity_changed'
        when rackets.is_ambiguous then 'identity_changed'
    end as lapse
from runs
left join {{ ref('rackets') }} as rackets on runs.racket_id = rackets.racket_id
-- Every gate starts from this view, so setting one of these variables limits all of them to those
-- rackets, which is much quicker than filtering their results.
where
    coalesce(runs.racket_id = getvariable('gated_racket_id'), true)
    and coalesce(list_contains(getvariable('gated_racket_ids'), runs.racket_id), true)
