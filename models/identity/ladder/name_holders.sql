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
        and listing_id not in (select odd.listing_id from {{ ref('odd_barcodes') }} as odd)
),

name_summaries as (
    select
        model_key,
        model_year,
        count(distinct group_id) filter (where len(barcodes) > 0 and verdict is null)
        > 1 as has_rival_barcodes,
        min(first_day) as name_first_day,
        min(first_season) as name_first_season,
        min(latest_season) as name_latest_season,
        min(year_day) as name_year_day,
        -- Every listing of the name is compared with this list, so its length is capped.
        list_slice(list_sort(list_distinct(flatten(list(barcodes)))), 1, 200) as name_barcodes
    from speakers
    group by model_key, model_year
),

names as (
    select
        speakers.*,
        len(speakers.barcodes) > 0 and speakers.verdict is null as has_barcode,
        name_summaries.has_rival_barcodes
    from speakers
    inner join name_summaries
        on
            speakers.model_key is not distinct from name_summaries.model_key
            and speakers.model_year is not distinct from name_summaries.model_year
),

-- A name with no barcode takes the first one to arrive, unless several arrived together.
first_barcodes as (
    select
        model_key,
        model_year,
        first_day,
        count(distinct group_id) > 1 as came_together
    from names
    where has_rival_barcodes and has_barcode
    group by model_key, model_year, first_day
    qualify first_day = min(first_day) over (partition by model_key, model_year)
),

-- One listing holds each name. Where barcodes tell namesakes apart, one holds it for each barcode.
holders as (
    select names.* from names
    left join first_barcodes
        on
            names.model_key = first_barcodes.model_key
            and names.model_year is not distinct from first_barcodes.model_year
    where
        not names.has_rival_barcodes
        or names.has_barcode
        or (first_barcodes.came_together and names.first_day < first_barcodes.first_day)
    qualify row_number() over (
            partition by
                names.model_key, names.model_year,
                if(names.has_rival_barcodes and names.has_barcode, names.group_id, null)
            order by
                -- Older files that land later must not take the name from its published page.
                names.has_published_page is not true or names.verdict is not null,
                names.first_day, names.verdict is not null, len(names.barcodes) = 0,
                names.listing_id
        ) = 1
)

select
    holders.listing_id,
    holders.retailer,
    holders.brand,
    holders.line,
    holders.model_key,
    holders.model_year,
    holders.model_words,
    holders.defining_words,
    holders.generations,
    holders.colours,
    holders.unknown_words,
    holders.wording_rank,
    coalesce(whole_names.name_latest_season, holders.latest_season) as latest_season,
    coalesce(whole_names.name_first_season, holders.first_season) as first_season,
    coalesce(whole_names.name_year_day, holders.year_day) as year_day,
    coalesce(whole_names.name_barcodes, holders.barcodes) as barcodes,
    coalesce(whole_names.name_first_day, holders.first_day) as first_day
from holders
left join name_summaries as whole_names
    on
        holders.model_key is not distinct from whole_names.model_key
        and holders.model_year is not distinct from whole_names.model_year
        and not whole_names.has_rival_barcodes
