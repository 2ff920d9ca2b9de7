select
    racket_id,
    attribute,
    value
from {{ ref('standing_facts') }}
