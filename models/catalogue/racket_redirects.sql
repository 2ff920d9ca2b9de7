-- Any listing could have founded a racket once, so each one's id leads to where it is today.
select
    {{ racket_id('listing_id') }} as old_racket_id,
    racket_id
from {{ ref('resolutions') }}
where racket_id is not null and not is_founder
