select
    decision_id,
    listing_id,
    other_listing_id
from {{ ref('stg_decisions') }}
where verdict = 'different'
