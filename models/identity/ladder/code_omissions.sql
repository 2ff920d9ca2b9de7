-- `Vertex 04` under the barcode of `Vertex 04 Hybrid` may have left out a word. It may also be the
-- plain Vertex 04 under a wrong barcode, if such a racket is sold.
with listings as (
    select
        *,
        lower(brand) || ' ' || line || ' ' || array_to_string(defining_words, ' ') as known_name
    from {{ ref('ladder_listings') }}
    where kind = 'racket'
),

pairs as (
    select
        *,
        if(shorter_id = listing_id, other_listing_id, listing_id) as longer_id,
        greatest(stated_day, other_stated_day) as by_day
    from {{ ref('code_pairs') }}
    where shorter_id is not null and contradiction is null
),

stand_ins as (
    select * from ({{ with_stand_ins('listings', ['known_name', 'model_year'], ['is_trusted']) }})
    where is_stand_in
),

sides as (
    select
        *,
        unnest([shorter_id, longer_id]) as named_id,
        unnest([longer_id, shorter_id]) as counterpart_id
    from pairs
),

-- Other listings of either title's name.
namesakes as (
    select
        sides.*,
        namesake.is_trusted
        and namesake.retailer != named.retailer
        and not list_contains(list_append(namesake.barcodes, namesake.part_number), sides.code)
            as is_elsewhere,
        namesake.retailer = counterpart.retailer as is_in_counterparts_shop
    from sides
    inner join listings as named on sides.named_id = named.listing_id
    inner join listings as counterpart on sides.counterpart_id = counterpart.listing_id
    inner join stand_ins as namesake on named.known_name = namesake.known_name
    where
        named.line = counterpart.line
        and namesake.listing_id != named.listing_id
        and namesake.first_day <= sides.by_day
        and (namesake.model_year = coalesce(named.model_year, counterpart.model_year)) is not false
        and list_has_all(named.model_words, namesake.model_words)
)

select
    listing_id,
    other_listing_id,
    rung,
    code,
    bool_or(is_elsewhere and named_id = shorter_id) as is_shorter_known,
    bool_or(is_elsewhere and named_id = longer_id) as is_longer_known
from namesakes
group by listing_id, other_listing_id, rung, code
having is_shorter_known or bool_or(is_in_counterparts_shop)
