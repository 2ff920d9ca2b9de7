select
    decision_id,
    answer_id,
    verdict,
    listing_id,
    other_listing_id,
    racket_name,
    scope
from ({{ in_force('decisions') }})
