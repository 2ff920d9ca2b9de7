{{ config(materialized='quick_table') }}

with offers as (
    select
        offers.*,
        feeds.currency,
        ' at ' || offers.retailer_name || ' on '
        || strftime(offers.last_seen_at, '%Y-%m-%d') || '.' as place_and_day
    from {{ ref('offers') }} as offers
    inner join {{ ref('stg_feeds') }} as feeds on offers.retailer = feeds.retailer
    where offers.status = 'live' and not offers.is_price_suspect
)

select
    rackets.racket_id,
    'identity' as claim_type,
    rackets.racket_title as value,
    'The racket is the ' || rackets.racket_title || '.' as statement,
    null as listing_id,
    clock.as_of as seen_at
from {{ ref('rackets') }} as rackets
cross join {{ ref('stg_clock') }} as clock
union all
select
    racket_id,
    'price' as claim_type,
    cast(price as varchar) as value,
    'It cost ' || price || ' ' || currency || place_and_day as statement,
    listing_id,
    last_seen_at as seen_at
from offers
union all
select
    racket_id,
    'stock' as claim_type,
    if(in_stock, 'in_stock', 'sold_out') as value,
    'It was ' || if(in_stock, 'in stock', 'sold out') || place_and_day as statement,
    listing_id,
    last_seen_at as seen_at
from offers
where in_stock is not null
