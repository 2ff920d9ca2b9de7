select
    listing_id,
    kind,
    true as has_racket_sign
from {{ ref('listing_parts') }}
