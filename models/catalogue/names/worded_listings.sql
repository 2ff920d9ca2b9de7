{{ config(materialized='quick_view') }}

select
    listings.listing_id,
    listings.retailer,
    listings.shop_id,
    listings.title,
    listings.brand,
    listings.name,
    listings.model_words,
    listings.unknown_words,
    listings.model_year,
    resolutions.racket_id,
    resolutions.refusal,
    resolutions.near_racket_ids,
    resolutions.kind = 'racket' and (resolutions.refusal is distinct from 'no_racket_sign')
        as is_racket,
    string_split(lower(listings.name), ' ') as shown,
    resolutions.refusal in (
        'unknown_word', 'possible_typo', 'may_not_create', 'unknown_brand', 'code_on_two_models'
    ) is true as is_blocked
from {{ ref('ladder_listings') }} as listings
inner join {{ ref('resolutions') }} as resolutions
    on listings.listing_id = resolutions.listing_id
where listings.is_current
