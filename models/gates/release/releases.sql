with releases as (
    select * from {{ source('research', 'releases') }}
    -- The gates below obey these variables, and other rackets' claims would seem to have gone.
    where coalesce(racket_id = getvariable('gated_racket_id'), true)
        and coalesce(list_contains(getvariable('gated_racket_ids'), racket_id), true)
),

shown as (
    select
        release_id,
        cited.claim.claim_id,
        cited.claim.band
    from releases
    cross join unnest(releases.claims) as cited (claim)
),

fallen as (
    select
        shown.release_id,
        shown.claim_id,
        claims.publisher,
        -- A claim falls by its own page or publisher, or because it leaned on one that did.
        claims.verdict = 'rejected'
        or claims.rule in ('unregistered_publisher', 'role_not_granted', 'reprint') as is_cause,
        concat_ws(
            ' ', 'The', replace(claims.attribute, '_', ' '), 'claim', 'from ' || claims.publisher,
            case
                when claims.verdict = 'accepted'
                    then format('fell from {} to {}.', shown.band, claims.band)
                when shown.band in ('stated', 'disputed') then 'may no longer be quoted.'
                else 'is no longer accepted.'
            end,
            if(claims.verdict = 'accepted', null, claims.reason)
        ) as reason
    from shown
    left join {{ judged_claims() }} as claims using (claim_id)
    where case
            when claims.verdict = 'accepted'
                then {{ band_rank('claims.band') }} < {{ band_rank('shown.band') }}
            -- One side of a disagreement is shown as that, so the conflict is no fault.
            when shown.band = 'disputed' then claims.verdict is distinct from 'conflicted'
            -- So is one family's word, which need only stay uncontradicted.
            when shown.band = 'stated' then claims.rule is distinct from 'one_family'
            else true
        end
),

first_fallen as (
    select
        release_id,
        first(reason order by is_cause desc nulls last, claim_id asc) as reason,
        first(publisher order by is_cause desc nulls last, claim_id asc) as publisher,
        list_sort(list_distinct(list(publisher))) as publishers
    from fallen
    group by release_id
),

lapsed_claims as (
    select
        release_id,
        list_filter(publishers, lambda name: name != publisher) as others,
        concat_ws(
            ' ', reason,
            'What it quotes from ' || nullif(array_to_string(others, ', '), '') || ' lapsed too.'
        ) as reason
    from first_fallen
)

select
    releases.release_id,
    releases.racket_id,
    withdrawals.withdrawn_at,
    case
        when withdrawals.release_id is not null then withdrawals.reason
        when rackets.racket_id is null then 'The racket was merged, or has left the catalogue.'
        when (rackets.identity_fingerprint is distinct from releases.identity_fingerprint)
            then 'The identity of the racket has changed.'
        when rackets.is_ambiguous then 'The racket has become ambiguous.'
        when lapsed_claims.release_id is not null then lapsed_claims.reason
        when releases.draft_id is not null and (drafts.verdict is distinct from 'passed')
            then concat('Its prose no longer passes. ', drafts.reason)
    end as lapse
from releases
left join {{ ref('rackets') }} as rackets using (racket_id)
left join lapsed_claims using (release_id)
left join {{ ref('drafts') }} as drafts using (draft_id)
left join {{ source('research', 'withdrawals') }} as withdrawals using (release_id)
