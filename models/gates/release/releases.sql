with releases as (
    select * from {{ source('research', 'releases') }}
    -- The gates below obey this variable, and other rackets' claims would seem to have gone.
    where coalesce(racket_id = getvariable('gated_racket_id'), true)
),

shown as (
    select
        release_id,
        cited.claim.claim_id,
        cited.claim.band
    from releases
    cross join unnest(releases.claims) as cited (claim)
),

lapsed_claims as (
    select
        shown.release_id,
        arg_min(
            case
                when claims.verdict = 'accepted'
                    then format(
                            'Its {} claim fell from {} to {}.',
                            claims.attribute, shown.band, claims.band
                        )
                else concat('Claim ', shown.claim_id, ' is no longer accepted. ', claims.reason)
            end,
            shown.claim_id
        ) as reason
    from shown
    left join {{ judged_claims() }} as claims using (claim_id)
    where (
        (claims.verdict is distinct from 'accepted')
        -- One family's word is shown as that, so it need only stay uncontradicted.
        and (shown.band, claims.rule) is distinct from ('stated', 'one_family')
    )
    or {{ band_rank('claims.band') }} < {{ band_rank('shown.band') }}
    group by shown.release_id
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
