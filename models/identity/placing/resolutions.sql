with listings as (
    select
        listings.listing_id,
        listings.kind,
        listings.is_trusted,
        listings.first_run_id,
        listings.verdict,
        listings.same_as_listing_id,
        listings.answer_id,
        listings.decision_id,
        coded_listings.code_rung,
        coded_listings.code_listing_id,
        coded_listings.group_id,
        name_verdicts.holder_id,
        name_verdicts.refusal,
        coalesce(name_verdicts.creates, false)
        or coalesce(listings.verdict = 'new', false)
        or (listings.is_named_by_operator and listings.kind = 'racket') as starts_racket
    from {{ ref('ladder_listings') }} as listings
    left join {{ ref('coded_listings') }} as coded_listings
        on listings.listing_id = coded_listings.listing_id
    left join {{ ref('name_verdicts') }} as name_verdicts
        on listings.listing_id = name_verdicts.listing_id
),

-- A code leads to no racket while every listing that bears it waits for the operator.
code_groups as (
    select
        group_id,
        bool_or(refusal is null or starts_racket) as is_placed
    from listings
    group by group_id
),

coded as (
    select
        listings.*,
        code_groups.group_id is null or code_groups.is_placed as is_code_placed
    from listings
    left join listings as named on listings.code_listing_id = named.listing_id
    left join code_groups on named.group_id = code_groups.group_id
),

stated_links as (
    select
        listing_id,
        unnest(case
            when verdict is not null then [same_as_listing_id]
            when code_rung is null then [holder_id]
            -- A feed that may not create follows its code alone, and so bridges no two rackets.
            when not is_trusted then [if(is_code_placed, code_listing_id, holder_id)]
            when group_id = listing_id and code_listing_id in (
                    select decided.listing_id from listings as decided
                    where decided.verdict is not null
                ) then [code_listing_id]
            else [code_listing_id, group_id, holder_id]
        end) as other_listing_id
    from coded
),

links as (
    select * from stated_links
    where other_listing_id in (
            select listings.listing_id from listings
            where listings.kind = 'racket'
        )
),

connected as (
    {{ connected_listings('links') }}
),

grouped as (
    select
        coded.*,
        coalesce(connected.group_id, coded.listing_id) as racket_group
    from coded
    left join connected on coded.listing_id = connected.listing_id
),

-- "Not the same" also holds where a third listing would have joined the two.
kept_apart as (
    select
        case
            when one.verdict is null and not one.starts_racket then one.listing_id
            when other.verdict is null and not other.starts_racket then other.listing_id
            when decisions.decision_id > coalesce(greatest(one.decision_id, other.decision_id), 0)
                then one.listing_id
        end as listing_id
    from {{ ref('stg_decisions') }} as decisions
    inner join grouped as one on decisions.listing_id = one.listing_id
    inner join grouped as other on decisions.other_listing_id = other.listing_id
    where decisions.verdict = 'different' and one.racket_group = other.racket_group
),

members as (
    select grouped.* from grouped
    anti join kept_apart on grouped.listing_id = kept_apart.listing_id
),

rackets as (
    select
        racket_group,
        arg_min(
            listing_id,
            (not is_trusted, not is_trusted and not starts_racket, first_run_id, listing_id)
        ) as founder_id,
        bool_or(starts_racket) as is_racket,
        min(refusal) filter (where is_trusted) as refusal
    from members
    group by racket_group
),

placed as (
    select
        grouped.*,
        members.listing_id is null as is_kept_apart,
        rackets.refusal as group_refusal,
        if(rackets.is_racket and not is_kept_apart, rackets.founder_id, null) as founder_id
    from grouped
    left join members on grouped.listing_id = members.listing_id
    left join rackets on grouped.racket_group = rackets.racket_group
),

near as (
    select
        doubts.listing_id,
        list(distinct {{ racket_id('placed.founder_id') }}) as racket_ids
    from (
        select
            listing_id,
            holder_id
        from {{ ref('name_matches') }}
        where coalesce(ruled_out_by, 'barcodes_differ') = 'barcodes_differ'
        union
        select
            listing_id,
            other_listing_id as holder_id
        from {{ ref('code_links') }}
        where is_blocking
    ) as doubts
    inner join placed on doubts.holder_id = placed.listing_id
    where placed.founder_id is not null
    group by doubts.listing_id
)

select
    placed.listing_id,
    placed.kind,
    {{ racket_id('placed.founder_id') }} as racket_id,
    coalesce(placed.listing_id = placed.founder_id, false) as is_founder,
    placed.verdict is distinct from 'same' as is_own,
    case
        when placed.verdict = 'not_racket' then 'operator'
        when placed.founder_id is null then null
        when placed.verdict is not null then 'operator'
        when is_founder then if(placed.is_trusted, 'created', 'operator')
        when placed.code_rung is not null and placed.is_code_placed then placed.code_rung
        else if(placed.refusal is null, 'name', 'operator')
    end as rung,
    case
        when placed.kind != 'racket' then 'not_a_racket'
        when placed.is_kept_apart then 'not_the_same'
        when placed.founder_id is null
            then coalesce(placed.refusal, placed.group_refusal, 'may_not_create')
    end as refusal,
    if(placed.founder_id is null, list_sort(coalesce(near.racket_ids, [])), []) as near_racket_ids,
    placed.answer_id
from placed
left join near on placed.listing_id = near.listing_id
