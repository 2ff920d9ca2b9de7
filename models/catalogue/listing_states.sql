select
    listings.listing_id,
    listings.retailer,
    feeds.retailer_name,
    listings.shop_id,
    listings.sku,
    listings.item_id,
    listings.title,
    listings.brand,
    items.url,
    items.image_url,
    resolutions.kind,
    resolutions.racket_id,
    resolutions.rung,
    resolutions.refusal,
    latest.price,
    latest.list_price,
    {{ shipping_by_terms('latest', 'terms') }} as shipping,
    latest.in_stock,
    latest.status,
    latest.is_contradicted,
    latest.is_withdrawn,
    latest.is_stock_unread,
    doubts.doubt,
    doubts.doubt is not null as is_price_suspect,
    listings.may_create,
    listings.is_current,
    listings.first_seen_at,
    listings.last_seen_at
from {{ ref('listing_parts') }} as listings
inner join {{ ref('resolutions') }} as resolutions on listings.listing_id = resolutions.listing_id
inner join {{ ref('stg_items') }} as items on listings.item_id = items.item_id
inner join {{ ref('last_sightings') }} as latest on listings.listing_id = latest.listing_id
inner join {{ ref('feed_health') }} as feeds on listings.retailer = feeds.retailer
left join {{ ref('stg_feeds') }} as terms on listings.retailer = terms.retailer
left join {{ ref('price_doubts') }} as doubts
    on listings.listing_id = doubts.listing_id and doubts.is_latest
