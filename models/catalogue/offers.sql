select
    listing_id,
    racket_id,
    retailer,
    retailer_name,
    sku,
    item_id,
    title,
    url,
    image_url,
    price,
    list_price,
    shipping,
    in_stock,
    status,
    is_price_suspect,
    may_create,
    first_seen_at,
    last_seen_at,
    shop_id
from {{ ref('listing_states') }}
where racket_id is not null
