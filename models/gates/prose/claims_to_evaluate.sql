with shown as (
    select * from {{ judged_claims() }}
    -- Disputed claims are evaluated, as a page shows them. A feed's fields cannot be misread.
    where verdict in ('accepted', 'conflicted') and lane = 'web'
    -- A refusal reaches every claim that repeats this one.
    qualify row_number() over (
            partition by racket_id, claim_type, attribute, value, publisher, quote, context
            order by claim_id
        ) = 1
)

select
    shown.claim_id,
    shown.racket_id,
    {{ is_witnessed('shown.claim_type') }} as is_witnessed,
    concat(
        case shown.claim_type
            when 'measured_specification' then 'The publisher itself measured the racket to '
            when 'rating' then 'The publisher itself judges the racket to '
            else 'The publisher holds the racket to '
        end,
        replace(wording.predicate, '{value}', shown.value),
        if(shown.is_hedged, ', or thinks that it may', ''),
        case (shown.claim_type, shown.value)
            when ('performance', 'high')
                then format(', or scores that at {:g}/10 or more', attributes.high_from * 10)
            when ('performance', 'low')
                then format(', or scores that at {:g}/10 or less', attributes.low_to * 10)
        end,
        '.'
    ) as claim,
    shown.publisher,
    shown.language,
    shown.quote,
    shown.context
from shown
inner join {{ ref('claim_wording') }} as wording
    on shown.claim_type = wording.claim_type
        and shown.attribute = wording.attribute
        and coalesce(wording.value, '') in (shown.value, '')
inner join {{ ref('claim_attributes') }} as attributes
    on shown.claim_type = attributes.claim_type and shown.attribute = attributes.attribute
