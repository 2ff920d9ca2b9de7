select
    given_id as old_racket_id,
    racket_id
from {{ ref('racket_ids') }}
where given_id != racket_id
