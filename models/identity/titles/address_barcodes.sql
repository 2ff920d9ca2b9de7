{{ config(materialized='quick_view') }}

-- Many shops put a racket's barcode in the address of its page or its photo. Any long number there
-- is taken, since it only ever counts by being equal to a barcode that a trusted listing states.
with numbers as (
    select distinct
        listing_items.listing_id,
        items.retailer,
        items.sku,
        unnest(list_filter(
            regexp_extract_all(
                concat_ws(' ', split_part(items.url, '?', 1), split_part(items.image_url, '?', 1)),
                '[a-zA-Z0-9]{12,}'
            ),
            lambda word: regexp_full_match(word, '\d{12,14}')
        )) as digits
    from {{ ref('listing_items') }} as listing_items
    inner join {{ ref('stg_items') }} as items on listing_items.item_id = items.item_id
),

-- Ignore the number in a photo's address if the shop uses that photo for two products.
unshared as (
    select * from numbers
    qualify count(*) over (partition by retailer, digits) = 1
)

select
    listing_id,
    lpad(min(digits), 14, '0') as barcode
from unshared
group by listing_id
having count(*) = 1
