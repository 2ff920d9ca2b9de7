-- A decision names listings, and means the rackets that they were on. So it is tied to their stays
-- of that time, and does not follow a listing that the operator moves later.
with known as (
    select listing_id from {{ ref('listing_parts') }}
),

-- A voided run can take a listing away.
decisions as (
    select
        *,
        -- `rest` speaks of where the ladder put a listing, which is its first stay.
        if(scope = 'rest', 0, decision_id) as since_decision_id
    from {{ ref('stg_decisions') }}
    where
        listing_id in (select known.listing_id from known)
        and coalesce(other_listing_id, listing_id) in (select known.listing_id from known)
),

moves as (
    select * from decisions
    where scope = 'listing'
)

select
    decisions.* exclude (since_decision_id),
    {{ stay_id('decisions.listing_id', 'ours.decision_id') }} as stay_id,
    {{ stay_id('decisions.other_listing_id', 'theirs.decision_id') }} as other_stay_id
from decisions
asof left join moves as ours
    on decisions.listing_id = ours.listing_id and decisions.since_decision_id < ours.decision_id
asof left join moves as theirs
    on decisions.other_listing_id = theirs.listing_id and decisions.decision_id < theirs.decision_id
