with listings as (
    select * from {{ ref('coded_listings') }}
),

-- A listing that the operator split from its namesakes does not speak for their name.
split_off as (
    select one.listing_id
    from ({{ different_pairs() }}) as pairs
    inner join listings as one on pairs.listing_id = one.listing_id
    inner join listings as other on pairs.other_listing_id = other.listing_id
    where
        one.verdict is not null
        and one.model_key = other.model_key
        and one.model_year is not distinct from other.model_year
),

speakers as (
    select * from listings
    where
        is_trusted and brand is not null and code_refusal is null and title_fault is null
        and listing_id not in (select split_off.listing_id from split_off)
),

names as (
    select
        *,
        count(distinct group_id) filter (where len(barcodes) > 0 and verdict is null) over name
        > 1 as has_rival_barcodes,
        min(first_day) over name as name_first_day,
        list_distinct(flatten(list(barcodes) over name)) as name_barcodes
    from speakers
    window name as (partition by model_key, model_year)
)

-- One listing holds each name. Where barcodes tell namesakes apart, one holds it for each barcode.
select
    listing_id,
    retailer,
    brand,
    line,
    model_key,
    model_year,
    model_words,
    defining_words,
    generations,
    colours,
    unknown_words,
    oddness,
    latest_season,
    if(has_rival_barcodes, barcodes, name_barcodes) as barcodes,
    if(has_rival_barcodes, first_day, name_first_day) as first_day
from names
where not has_rival_barcodes or (len(barcodes) > 0 and verdict is null)
qualify row_number() over (
        partition by model_key, model_year, if(has_rival_barcodes, group_id, null)
        order by names.first_day, verdict is not null, len(names.barcodes) = 0, listing_id
    ) = 1
