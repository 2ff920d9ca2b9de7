with stays as (
    select * from {{ ref('stays') }}
    where is_current
),

-- When a racket's last trusted listing leaves, one of its other listings keeps its name alive.
heirs as (
    select arg_min(listing_id, (first_run_id, listing_id)) as listing_id
    from (
        select
            *,
            unnest(held_by_stay_ids) as held_by_stay_id
        from stays
    ) as holds
    group by held_by_stay_id
    having not bool_or(may_found)
),

listings as (
    select
        parts.* exclude (kind),
        kinds.has_racket_sign,
        stays.verdict,
        stays.same_as_listing_id,
        stays.answer_id,
        stays.decision_id,
        stays.is_named_by_operator,
        case
            when stays.verdict = 'not_racket' then if(kinds.kind = 'racket', 'other', kinds.kind)
            when stays.verdict is not null or stays.is_named_by_operator then 'racket'
            else kinds.kind
        end as kind,
        stays.may_found or parts.listing_id in (select heirs.listing_id from heirs) as may_found
    from {{ ref('listing_parts') }} as parts
    inner join {{ ref('listing_kinds') }} as kinds on parts.listing_id = kinds.listing_id
    inner join stays on parts.listing_id = stays.listing_id
)

select
    * exclude (may_found),
    -- Ranks two wordings of what may be one racket: the plainer and fuller comes first.
    [
        len(unknown_words),
        cast(len(generations) = 0 as integer),
        cast(len(colours) = 0 as integer),
        len(model_words)
    ] as wording_rank,
    -- Only such a listing teaches the catalogue a barcode or a name.
    kind = 'racket' and may_found as is_trusted
from listings
