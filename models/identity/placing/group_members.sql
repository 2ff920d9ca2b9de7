with stays as (
    select
        *,
        max(merge_decision_id) over (partition by racket_group) as last_merge_id
    from {{ ref('stay_groups') }}
),

-- "Not the same" also holds where a third listing would have joined the two.
kept_apart as (
    select
        case
            when one.verdict is null and not one.starts_racket then one.stay_id
            when other.verdict is null and not other.starts_racket then other.stay_id
            when pairs.decision_id > coalesce(greatest(one.decision_id, other.decision_id), 0)
                then one.stay_id
        end as stay_id
    from {{ ref('different_listings') }} as pairs
    inner join stays as one on pairs.listing_id = one.stay_id
    inner join stays as other on pairs.other_listing_id = other.stay_id
    where
        one.racket_group = other.racket_group
        -- It lasts until the operator moves or merges the one onto the other.
        and (one.home_id = other.home_id or pairs.decision_id > one.last_merge_id)
        and not (one.is_guest and one.decision_id > pairs.decision_id)
        and not (other.is_guest and other.decision_id > pairs.decision_id)
)

select
    stays.* exclude (last_merge_id),
    -- The first of a home founds it, even if that stay has ended.
    row_number() over (
        partition by stays.home_id
        order by
            stays.is_visitor, not stays.may_found, not stays.may_found and not stays.starts_racket,
            stays.first_run_id, stays.listing_id, stays.stay_number
    ) as seniority
from stays
anti join kept_apart on stays.stay_id = kept_apart.stay_id
