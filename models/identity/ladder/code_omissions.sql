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
        if(shorter_id = listing_id, other_listing_id, listing_id) as longer_id
    from {{ ref('code_pairs') }}
    where shorter_id is not null and contradiction is null
),

-- Each pair asks of both its titles whether other listings bear that name.
sides as materialized (
    select
        pairs.listing_id,
        pairs.other_listing_id,
        pairs.rung,
        pairs.code,
        pairs.named_id = pairs.shorter_id as is_shorter,
        {
            'known_name': named.known_name,
            'model_words': named.model_words,
            'model_year': coalesce(named.model_year, counterpart.model_year),
            'shop_id': named.shop_id,
            'counterpart_retailer': counterpart.retailer,
            'code': pairs.code,
            'by_day': greatest(pairs.stated_day, pairs.other_stated_day)
        } as asked
    from (
        select
            *,
            unnest([shorter_id, longer_id]) as named_id,
            unnest([longer_id, shorter_id]) as counterpart_id
        from pairs
    ) as pairs
    inner join listings as named on pairs.named_id = named.listing_id
    inner join listings as counterpart on pairs.counterpart_id = counterpart.listing_id
    where named.line = counterpart.line
),

questions as (
    select distinct asked from sides
),

stand_ins as (
    select * from ({{ with_stand_ins('listings', ['known_name', 'model_year'], ['is_trusted']) }})
    where is_stand_in
),

namesakes as (
    select
        questions.asked,
        bool_or(
            namesake.is_trusted
            and not list_contains(list_append(namesake.barcodes, namesake.part_number), asked.code)
        ) as is_known,
        bool_or(namesake.retailer = asked.counterpart_retailer) as is_in_counterparts_shop
    from questions
    inner join stand_ins as namesake on asked.known_name = namesake.known_name
    where
        -- A shop that cuts one title short cuts others too.
        namesake.shop_id != asked.shop_id
        and namesake.first_day <= asked.by_day
        and (namesake.model_year = asked.model_year) is not false
        and list_has_all(asked.model_words, namesake.model_words)
    group by questions.asked
)

select
    sides.listing_id,
    sides.other_listing_id,
    sides.rung,
    sides.code,
    bool_or(namesakes.is_known and sides.is_shorter) as is_shorter_known,
    bool_or(namesakes.is_known and not sides.is_shorter) as is_longer_known
from sides
inner join namesakes on sides.asked = namesakes.asked
group by sides.listing_id, sides.other_listing_id, sides.rung, sides.code
having is_shorter_known or bool_or(namesakes.is_in_counterparts_shop)
