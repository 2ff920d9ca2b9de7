with decisions as (
    select * from {{ ref('stay_decisions') }}
),

endings as (
    select
        listing_id,
        decision_id,
        answer_id,
        verdict
    from decisions
    where scope = 'listing'
    union all by name
    select listing_id from {{ ref('listing_parts') }}
),

stays as (
    select
        {{ stay_id('listing_id', 'decision_id') }} as stay_id,
        listing_id,
        row_number() over (partition by listing_id order by decision_id nulls last) as stay_number,
        count(*) over (partition by listing_id) - stay_number as moves_left,
        decision_id is null as is_current,
        answer_id as ending_answer_id,
        verdict as ending_verdict
    from endings
),

placings as (
    select * from decisions
    where {{ places_a_listing('verdict', 'scope') }}
    qualify row_number() over (partition by stay_id order by decision_id desc) = 1
),

named as (
    select other_stay_id as stay_id from placings
    union
    select unnest([stay_id, other_stay_id]) as stay_id from decisions
    where scope = 'racket'
),

-- A listing that stayed when another left, and that the operator has not placed since.
held as (
    select
        holds.stay_id,
        list(distinct holds.other_stay_id) as held_by_stay_ids
    from decisions as holds
    left join placings on holds.stay_id = placings.stay_id
    where holds.scope = 'rest' and holds.decision_id > coalesce(placings.decision_id, 0)
    group by holds.stay_id
)

select
    stays.*,
    placings.verdict,
    placings.other_stay_id as same_as_stay_id,
    placings.other_listing_id as same_as_listing_id,
    placings.answer_id,
    placings.decision_id,
    coalesce(held.held_by_stay_ids, []) as held_by_stay_ids,
    named.stay_id is not null as is_named_by_operator,
    -- Put on a racket that was there already, so it takes neither that racket's id nor its name.
    (
        placings.verdict = 'same' and placings.scope = 'listing'
        and (hosts.verdict, hosts.answer_id) is distinct from ('new', placings.answer_id)
    ) is true as is_guest,
    (parts.may_create and kinds.has_racket_sign)
    or coalesce(placings.verdict = 'new', false) as may_found,
    parts.first_run_id
from stays
inner join {{ ref('listing_parts') }} as parts on stays.listing_id = parts.listing_id
inner join {{ ref('listing_kinds') }} as kinds on stays.listing_id = kinds.listing_id
left join placings on stays.stay_id = placings.stay_id
left join placings as hosts on placings.other_stay_id = hosts.stay_id
left join named on stays.stay_id = named.stay_id
left join held on stays.stay_id = held.stay_id
