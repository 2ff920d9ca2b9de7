select
    item_id,
    content_hash,
    retailer,
    sku,
    title,
    brand,
    barcodes,
    mpn,
    url,
    image_url,
    category,
    description,
    condition,
    is_bundle,
    attributes
from {{ source('raw', 'items') }}
