with listings as (
    select
        listings.*,
        listing_items.last_run_number
    from {{ ref('listing_parts') }} as listings
    inner join {{ ref('listing_items') }} as listing_items
        on listings.item_id = listing_items.item_id
)

select
    listings.listing_id,
    listings.retailer,
    feeds.retailer_name,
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
    sightings.price,
    sightings.list_price,
    sightings.shipping,
    sightings.in_stock,
    case
        when sightings.run_id != feeds.last_good_run_id then 'stale'
        when feeds.is_unconfirmed then 'unconfirmed'
        else 'live'
    end as status,
    spans.is_price_suspect,
    listings.may_create,
    listings.is_current,
    listings.first_seen_at,
    listings.last_seen_at
from listings
inner join {{ ref('resolutions') }} as resolutions on listings.listing_id = resolutions.listing_id
inner join {{ ref('stg_items') }} as items on listings.item_id = items.item_id
inner join {{ ref('stg_sightings') }} as sightings
    on listings.item_id = sightings.item_id and listings.last_run_number = sightings.run_number
inner join {{ ref('price_spans') }} as spans
    on listings.listing_id = spans.listing_id and listings.last_run_number = spans.last_run_number
inner join {{ ref('feed_health') }} as feeds on listings.retailer = feeds.retailer
