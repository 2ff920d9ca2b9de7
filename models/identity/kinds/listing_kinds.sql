with listings as (
    select
        signs.*,
        parts.model_key,
        list_append(parts.barcodes, parts.part_number) as codes
    from {{ ref('listing_signs') }} as signs
    inner join {{ ref('listing_parts') }} as parts on signs.listing_id = parts.listing_id
),

codes as (
    select
        listing_id,
        racket_sign,
        unnest(codes) as code
    from listings
),

with_racket_code as (
    select distinct listing_id from codes
    where code in (
            select signed.code from codes as signed
            where signed.racket_sign is not null
        )
),

racket_names as (
    select distinct model_key from listings
    where racket_sign is not null
),

compared as (
    select
        listings.*,
        listings.is_known_line or racket_names.model_key is not null as has_racket_name,
        with_racket_code.listing_id is not null as has_racket_code
    from listings
    left join racket_names on listings.model_key = racket_names.model_key
    left join with_racket_code on listings.listing_id = with_racket_code.listing_id
)

select
    listing_id,
    -- Shoes and bags are named after rackets. One in doubt is kept from the ladder, which would
    -- match it by name. A racket's code is left for the ladder to judge.
    if(
        kind = 'racket' and racket_sign is null and has_racket_name and not has_racket_code,
        'other', kind
    ) as kind,
    racket_sign is not null as has_racket_sign,
    racket_sign,
    doubt,
    is_answered_racket,
    has_racket_name,
    retailer,
    category,
    leading_word
from compared
