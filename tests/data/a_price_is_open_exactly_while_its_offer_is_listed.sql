select offers.listing_id
from {{ ref('offers') }} as offers
left join {{ ref('price_history') }} as spans
    on offers.listing_id = spans.listing_id and spans.valid_to is null
where spans.price is distinct from if(offers.status = 'stale', null, offers.price)
