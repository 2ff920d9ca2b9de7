with placed as (
    select
        listings.listing_id,
        listings.kind,
        listings.is_trusted,
        listings.verdict,
        listings.answer_id,
        links.rung,
        links.refusal,
        stays.racket_id,
        stays.standing,
        stays.is_kept_home,
        stays.is_visitor,
        stays.stay_number,
        stays.stay_id is null as is_kept_apart,
        min(links.refusal) filter (where listings.is_trusted) over (partition by stays.racket_group)
            as group_refusal
    from {{ ref('ladder_listings') }} as listings
    left join {{ ref('ladder_links') }} as links on listings.listing_id = links.listing_id
    left join {{ ref('stay_rackets') }} as stays on listings.listing_id = stays.stay_id
),

near as (
    select
        doubts.listing_id,
        list(distinct placed.racket_id) as racket_ids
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
    where placed.racket_id is not null
    group by doubts.listing_id
)

select
    placed.listing_id,
    placed.kind,
    placed.racket_id,
    placed.racket_id is not null and placed.standing = 1 as is_founder,
    -- A `same` with no scope starts no stay of its own, and so makes no guest.
    placed.racket_id is not null and placed.is_kept_home and not placed.is_visitor
    and (placed.verdict is distinct from 'same' or placed.stay_number > 1) as is_own,
    case
        when placed.verdict = 'not_racket' then 'operator'
        when placed.racket_id is null then null
        when placed.verdict is not null or not placed.is_kept_home then 'operator'
        when is_founder then if(placed.is_trusted, 'created', 'operator')
        else coalesce(placed.rung, 'operator')
    end as rung,
    case
        when placed.kind != 'racket' then 'not_a_racket'
        when placed.is_kept_apart then 'not_the_same'
        when placed.racket_id is null
            then coalesce(placed.refusal, placed.group_refusal, 'may_not_create')
    end as refusal,
    if(placed.racket_id is null, list_sort(coalesce(near.racket_ids, [])), []) as near_racket_ids,
    placed.answer_id
from placed
left join near on placed.listing_id = near.listing_id
