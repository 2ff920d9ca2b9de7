select
    listing_id,
    retailer,
    sku,
    title,
    kind,
    racket_id,
    rung,
    refusal,
    item_id,
    brand,
    url,
    image_url,
    price,
    status,
    first_seen_at,
    last_seen_at
from {{ ref('listing_states') }}
where is_current
