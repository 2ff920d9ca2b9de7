-- What is known of the seasons in which each name, generation and line was sold.
with listings as (
    select * from {{ ref('coded_listings') }}
),

namesakes as (
    {{ pairs_sharing('listings', ['model_key'], [
        'is_trusted', 'model_year', 'has_weight', 'len(barcodes) > 0'
    ]) }}
),

-- These undated listings are shown to be of some other season than a namesake.
other_seasons as (
    select
        undated.listing_id,
        undated.is_trusted and namesake.is_trusted as is_trusted,
        -- The feed that brought the proof.
        if(
            (not undated.is_trusted, undated.first_run_id)
            > (not namesake.is_trusted, namesake.first_run_id),
            undated.retailer, namesake.retailer
        ) as source,
        min(greatest(undated.first_day, namesake.first_day)) as since_day,
        min(greatest(undated.first_run_id, namesake.first_run_id)) as since_run_id
    from namesakes
    inner join listings as undated on namesakes.listing_id = undated.listing_id
    inner join listings as namesake on namesakes.other_listing_id = namesake.listing_id
    where
        undated.model_year is null
        and undated.group_id != namesake.group_id
        and (
            (
                {{ listed_together('undated', 'namesake') }}
                and not {{ are_one_page('undated', 'namesake') }}
            )
            or {{ stated_and_disjoint('undated.barcodes', 'namesake.barcodes') }}
            or {{ is_later_season('namesake', 'undated') }}
        )
    group by all
),

witnesses as (
    select
        listing_id,
        is_trusted,
        retailer as source,
        greatest(first_day, year_day) as since_day,
        first_run_id as since_run_id
    from listings
    where model_year is not null
    union all
    select * from other_seasons
),

marked as (
    select
        listings.brand,
        unnest(
            ['name ' || listings.model_key]
            -- A limited edition often previews a line or a generation, a year early.
            || if(listings.is_edition, [], (
                list_transform(listings.line_words, lambda word: 'line ' || word)
                || [{{ generation_mark('listings') }}]
            ))
        ) as mark,
        listings.model_year,
        listings.shop_id,
        listings.model_key,
        witnesses.is_trusted,
        if(witnesses.is_trusted, null, witnesses.source) as untrusted_source,
        witnesses.since_day,
        witnesses.since_run_id
    from witnesses
    inner join listings on witnesses.listing_id = listings.listing_id
)

select
    lower(brand) as brand,
    mark,
    model_year,
    is_trusted,
    untrusted_source,
    min(since_day) as since_day,
    min(since_run_id) as since_run_id,
    count(*) > 1 as is_confirmed
from (
    select
        * exclude (since_day, since_run_id),
        min(since_day) as since_day,
        min(since_run_id) as since_run_id
    from marked
    group by all
) as statements
group by all
