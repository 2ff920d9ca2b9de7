{{ config(materialized='quick_view') }}

select
    offers.listing_id,
    offers.racket_id,
    offers.retailer,
    offers.retailer_name,
    offers.url,
    offers.status,
    offers.last_seen_at,
    items.title,
    items.attributes,
    items.description,
    md5(cast((items.title, items.attributes, items.description) as varchar)) as reading_id
from {{ ref('offers') }} as offers
inner join {{ ref('stg_items') }} as items on offers.item_id = items.item_id
inner join {{ ref('stg_feeds') }} as feeds on offers.retailer = feeds.retailer
where
    feeds.trust_specifications
    and (items.description is not null or cardinality(items.attributes) > 0)
