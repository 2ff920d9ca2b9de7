with stays as (
    select * from {{ ref('stays') }}
),

links as (
    select
        stay_id as listing_id,
        unnest(list_append(held_by_stay_ids, same_as_stay_id)) as other_listing_id
    from stays
),

stated_links as (
    select * from links
    where other_listing_id is not null
),

connected as (
    {{ connected_listings('stated_links') }}
),

-- "Not that racket" still holds when the listing that it named has left, so another stands in.
stand_ins as (
    select
        connected.group_id,
        arg_min(
            stays.listing_id, (stays.is_guest, not stays.may_found, stays.listing_id)
        ) as listing_id
    from connected
    inner join stays on connected.listing_id = stays.stay_id
    where stays.is_current
    group by connected.group_id
),

pairs as (
    select
        decisions.decision_id,
        decisions.listing_id,
        coalesce(stand_ins.listing_id, decisions.other_listing_id) as other_listing_id
    from {{ ref('stay_decisions') }} as decisions
    left join connected
        on
            decisions.other_stay_id = connected.listing_id
            and decisions.other_stay_id != decisions.other_listing_id
    left join stand_ins on connected.group_id = stand_ins.group_id
    where decisions.verdict = 'different'
)

select * from pairs
where listing_id != other_listing_id
