select
    decision_id,
    answer_id,
    verdict,
    listing_id,
    other_listing_id,
    racket_name
from {{ source('operator', 'decisions') }}
where answer_id in (
        select answers.answer_id from {{ ref('stg_answers') }} as answers
        where not answers.is_undone
    )
