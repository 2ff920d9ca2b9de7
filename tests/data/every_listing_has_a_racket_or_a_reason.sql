select listings.listing_id
from {{ ref('listing_states') }} as listings
left join {{ ref('rackets') }} as rackets on listings.racket_id = rackets.racket_id
left join {{ ref('refusals') }} as refusals on listings.refusal = refusals.refusal
where
    (rackets.racket_id is null) = (refusals.refusal is null)
    or (rackets.racket_id is not null and (listings.kind != 'racket' or listings.rung is null))
