-- `Hack 04` under `Rackets > Children` may be the Hack Junior. Shops misfile adults' rackets too,
-- so a category only raises the question, and only where that other model is known.
with filed as (
    select
        listings.listing_id,
        listings.brand,
        listings.defining_words,
        listings.optional_words,
        listings.first_day,
        unnest(categories.audiences) as audience
    from {{ ref('coded_listings') }} as listings
    inner join {{ ref('stg_items') }} as items on listings.item_id = items.item_id
    inner join {{ ref('category_kinds') }} as categories on items.category = categories.category
    where listings.code_rung is null
)

select distinct filed.listing_id
from filed
inner join {{ ref('name_holders') }} as holders
    on
        filed.brand = holders.brand
        and list_sort(list_append(filed.defining_words, filed.audience)) = holders.defining_words
where
    holders.first_day <= filed.first_day
    and not list_contains(filed.optional_words, filed.audience)
