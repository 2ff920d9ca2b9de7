{{ config(materialized='quick_view') }}

with spans as (
    select
        offers.listing_id,
        offers.racket_id,
        offers.retailer,
        offers.shop_id,
        offers.sku,
        spans.first_day,
        spans.last_day,
        spans.price,
        spans.list_price,
        {{ shipping_by_terms('spans', 'terms') }} as shipping,
        spans.in_stock,
        doubts.doubt is not null as is_price_suspect,
        (doubts.doubt in ('leap', 'far_below') and spans.in_stock is not false) is true
            as may_be_true,
        -- Under another name, the shop may have been selling another racket.
        spans.name_hash = latest.name_hash as has_todays_name,
        spans.name_hash
    from {{ ref('listing_spans') }} as spans
    inner join {{ ref('offers') }} as offers on spans.listing_id = offers.listing_id
    inner join {{ ref('last_sightings') }} as latest on spans.listing_id = latest.listing_id
    left join {{ ref('stg_feeds') }} as terms on offers.retailer = terms.retailer
    left join {{ ref('price_doubts') }} as doubts
        on spans.listing_id = doubts.listing_id
            and spans.price = doubts.price
            and spans.first_run_number between doubts.first_run_number and doubts.last_run_number
    where spans.first_day <= spans.last_day
)

select
    *,
    {{ is_buyable_price('spans') }} as is_buyable
from spans
