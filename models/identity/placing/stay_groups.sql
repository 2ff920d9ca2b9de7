-- Three rings, each around the last. A tie is what the ladder joins. A home adds the listings that
-- the operator put there. A racket adds the homes that the operator merged in.
with stays as (
    select
        stays.*,
        links.other_listing_ids,
        links.creates
    from {{ ref('stays') }} as stays
    left join {{ ref('ladder_links') }} as links on stays.stay_id = links.listing_id
    -- A listing that is not a racket has no row in ladder_links.
    where links.listing_id is not null or not stays.is_current
),

stated_links as (
    select
        stay_id as listing_id,
        unnest(list_concat(other_listing_ids, held_by_stay_ids)) as other_listing_id
    from stays
),

tie_links as (
    select * from stated_links
    where other_listing_id in (select stays.stay_id from stays)
),

tie_groups as (
    {{ connected_listings('tie_links') }}
),

tied as (
    select
        stays.*,
        coalesce(tie_groups.group_id, stays.stay_id) as tie_id
    from stays
    left join tie_groups on stays.stay_id = tie_groups.listing_id
),

home_links as (
    select
        tied.tie_id as listing_id,
        hosts.tie_id as other_listing_id
    from tied
    inner join tied as hosts on tied.same_as_stay_id = hosts.stay_id
),

homes as (
    {{ connected_listings('home_links') }}
),

housed as (
    select
        tied.*,
        coalesce(homes.group_id, tied.tie_id) as home_id
    from tied
    left join homes on tied.tie_id = homes.listing_id
),

merge_links as (
    select
        decisions.decision_id,
        leaving.home_id as listing_id,
        kept.home_id as other_listing_id
    from {{ ref('stay_decisions') }} as decisions
    inner join housed as leaving on decisions.stay_id = leaving.stay_id
    inner join housed as kept on decisions.other_stay_id = kept.stay_id
    where decisions.scope = 'racket' and leaving.home_id != kept.home_id
),

rackets as (
    {{ connected_listings('merge_links') }}
),

merged_homes as (
    select
        home_id,
        min(decision_id) filter (where home_id = listing_id) as merged_away_by,
        max(decision_id) filter (where home_id = other_listing_id) as merge_decision_id
    from (
        select
            *,
            unnest([listing_id, other_listing_id]) as home_id
        from merge_links
    ) as ends
    group by home_id
),

holders as (
    select distinct unnest(held_by_stay_ids) as stay_id from stays
)

select
    housed.* exclude (other_listing_ids, creates),
    coalesce(rackets.group_id, housed.home_id) as racket_group,
    merged_homes.merged_away_by,
    merged_homes.merge_decision_id,
    (housed.is_named_by_operator or housed.verdict = 'new') is true as is_operators_racket,
    is_operators_racket
    or coalesce(housed.creates, false)
    or (holders.stay_id is not null and not housed.is_current) as starts_racket,
    -- A listing that is in the racket only because it matches a guest is a guest too.
    housed.is_guest or (
        bool_or(housed.is_guest) over tie
        and not bool_or(is_operators_racket and not housed.is_guest) over tie
    ) as is_visitor
from housed
left join rackets on housed.home_id = rackets.listing_id
left join merged_homes on housed.home_id = merged_homes.home_id
left join holders on housed.stay_id = holders.stay_id
window tie as (partition by housed.tie_id)
