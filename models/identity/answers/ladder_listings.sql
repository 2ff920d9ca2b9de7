with decisions as (
    select decisions.*
    from {{ ref('stg_decisions') }} as decisions
    where
        decisions.verdict in ('same', 'new', 'not_racket')
        -- A voided run can take the other listing away.
        and coalesce(decisions.other_listing_id, decisions.listing_id) in (
            select known.listing_id from {{ ref('listing_parts') }} as known
        )
    qualify row_number() over (
            partition by decisions.listing_id order by decisions.decision_id desc
        ) = 1
),

named as (
    select distinct other_listing_id as listing_id from decisions
),

listings as (
    select
        parts.* exclude (kind),
        kinds.has_racket_sign,
        decisions.verdict,
        decisions.other_listing_id as same_as_listing_id,
        decisions.answer_id,
        decisions.decision_id,
        named.listing_id is not null as is_named_by_operator,
        case
            when decisions.verdict = 'not_racket'
                then if(kinds.kind = 'racket', 'other', kinds.kind)
            when decisions.verdict is not null or is_named_by_operator then 'racket'
            else kinds.kind
        end as kind
    from {{ ref('listing_parts') }} as parts
    inner join {{ ref('listing_kinds') }} as kinds on parts.listing_id = kinds.listing_id
    left join decisions on parts.listing_id = decisions.listing_id
    left join named on parts.listing_id = named.listing_id
)

select
    *,
    -- Ranks two wordings of what may be one racket: the plainer and fuller comes first.
    [
        len(unknown_words),
        cast(len(generations) = 0 as integer),
        cast(len(colours) = 0 as integer),
        len(model_words)
    ] as oddness,
    -- Only such a listing teaches the catalogue a barcode or a name.
    kind = 'racket'
    and ((may_create and has_racket_sign) or verdict is not distinct from 'new') as is_trusted
from listings
