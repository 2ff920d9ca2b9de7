select listings.listing_id
from {{ ref('listing_parts') }} as listings
left join {{ ref('listing_states') }} as states on listings.listing_id = states.listing_id
group by listings.listing_id
having count(states.listing_id) != 1
