{{ config(alias='page_rackets') }}

with run as (
    {{ this_watch() }}
),

pages as materialized (
    select * from {{ ref('watch_read_texts') }}
),

models as materialized (
    select * from {{ ref('watch_models') }}
),

-- Unresolved listings count too. A name that is short for one of these is no new model.
on_sale as materialized (
    select distinct
        listings.brand,
        listings.model_words || listings.optional_words as words,
        listings.variants,
        rackets.racket_id,
        rackets.model_key,
        coalesce(listings.model_year, rackets.model_year) as model_year
    from {{ ref('listing_parts') }} as listings
    left join {{ ref('resolutions') }} as resolutions
        on listings.listing_id = resolutions.listing_id
    left join {{ ref('rackets') }} as rackets on resolutions.racket_id = rackets.racket_id
    where listings.kind = 'racket'
),

longer_names as materialized (
    select
        models.item_id,
        models.model_key,
        models.model_year,
        on_sale.racket_id,
        -- A maker may leave "Pro" out. From anyone else, that is another racket's name.
        models.line is not null
        and (models.is_own_brand or list_has_all(models.model_words, on_sale.variants))
        and min(on_sale.model_key) over same_name = max(on_sale.model_key) over same_name
            as is_only_fit
    from models
    inner join on_sale
        on
            models.brand = on_sale.brand
            and list_has_all(on_sale.words, models.model_words)
            and (models.model_year = on_sale.model_year) is not false
    window same_name as (partition by models.item_id, models.model_key, models.model_year)
),

fits as (
    select
        models.item_id,
        models.model_key,
        models.model_year,
        rackets.racket_id,
        true as is_exact
    from models
    inner join {{ ref('rackets') }} as rackets
        on
            models.model_key = rackets.model_key
            and coalesce(models.model_year, rackets.model_year, 0) = coalesce(rackets.model_year, 0)
    union
    select
        * exclude (is_only_fit),
        false as is_exact
    from longer_names
    where is_only_fit and racket_id is not null
),

fitted as materialized (
    select
        models.*,
        rackets.racket_id,
        rackets.model_year as racket_year,
        concat_ws(
            ' ', models.brand, coalesce(rackets.name, models.name),
            coalesce(rackets.model_year, models.model_year)
        ) as full_name,
        models.model_year is null and count(distinct rackets.racket_id) over same_name > 1
            as is_year_assumed,
        list_has_any(models.unknown_words, pages.ventures) as is_venture
    from models
    inner join pages on models.item_id = pages.item_id
    left join fits
        on
            models.item_id = fits.item_id and models.model_key = fits.model_key
            and models.model_year is not distinct from fits.model_year
    left join {{ ref('rackets') }} as rackets on fits.racket_id = rackets.racket_id
    window same_name as (partition by models.item_id, models.model_key, models.model_year)
    -- With no year, a racket that has none fits best, and then the latest season.
    qualify
        row_number() over (
            same_name
            order by fits.is_exact desc, rackets.model_year desc nulls first, rackets.racket_id asc
        ) = 1
),

-- A headline that adds a slogan or a shop's name to a racket's is no new model.
padded as (
    select headlines.*
    from fitted as headlines
    semi join fitted as known
        on
            headlines.item_id = known.item_id
            and known.racket_id is not null
            and (headlines.model_year = known.racket_year) is not false
            and list_has_all(headlines.model_words, known.model_words)
            and headlines.is_only_whole_headline
            and known.is_in_headline
),

unlisted as (
    select fitted.* from fitted
    anti join longer_names
        on
            fitted.item_id = longer_names.item_id and fitted.model_key = longer_names.model_key
            and fitted.model_year is not distinct from longer_names.model_year
    anti join padded on fitted.item_id = padded.item_id and fitted.model_key = padded.model_key
    where fitted.racket_id is null and fitted.line is not null and not fitted.is_venture
),

announced as (
    select unlisted.*
    from unlisted
    cross join run
    inner join pages on unlisted.item_id = pages.item_id
    where
        unlisted.is_own_brand
        and (unlisted.model_year < year(run.started_at)) is not true
        and not pages.is_about_other_goods
        and (
            (unlisted.is_in_headline and len(pages.measures) >= 2 and pages.says_racket)
            or (
                pages.says_racket and len(unlisted.unknown_words) = 0
                and (unlisted.is_in_prose or unlisted.is_in_headline)
            )
            or (
                unlisted.is_called_racket
                and (unlisted.model_year is not null or unlisted.is_in_headline)
            )
        )
),

matched as (
    select
        *,
        false as is_announced
    from fitted
    where racket_id is not null
    -- A page may give one racket its short name and its long one.
    qualify
        row_number() over (
            partition by item_id, racket_id order by is_in_headline desc, times desc, model_key asc
        ) = 1
    union all
    select
        *,
        true as is_announced
    from announced
),

-- On a page about a racket that the catalogue lacks, one that is named no more often is no subject.
unlisted_subjects as (
    select
        item_id,
        max(times) as times
    from unlisted
    where is_in_headline and is_in_prose and (model_year is not null or len(unknown_words) = 0)
    group by item_id
),

-- A racket that is named in passing, or only as a yardstick, is not what the page is about.
weighed as (
    select
        matched.*,
        if(
            bool_or(matched.is_in_headline) over page,
            matched.is_in_headline,
            matched.times > coalesce(unlisted_subjects.times, 0)
            and 2 * matched.times >= max(matched.times) over page
        ) as is_subject
    from matched
    left join unlisted_subjects on matched.item_id = unlisted_subjects.item_id
    window page as (partition by matched.item_id)
),

page_rackets as (
    select
        item_id,
        list(
            {
                'name': full_name, 'racket_id': racket_id, 'model_key': model_key,
                'model_year': model_year, 'is_subject': is_subject,
                'is_year_assumed': is_year_assumed, 'is_announced': is_announced
            }
            order by is_announced desc, is_subject desc, times desc, full_name asc
        ) as rackets,
        arg_max(passage, (is_announced, is_subject, times, full_name)) as passage
    from weighed
    group by item_id
),

-- "The Víbora Shot" in a headline is no model.
rivals as (
    select distinct models.item_id
    from models
    inner join pages on models.item_id = pages.item_id
    where
        not models.is_own_brand
        and (
            list_contains(pages.brands, models.brand) or models.model_year is not null
            or len(models.unknown_words) = 0
        )
)

select
    pages.*,
    coalesce(page_rackets.rackets, []) as rackets,
    page_rackets.passage,
    rivals.item_id is not null as names_rival_model
from pages
left join page_rackets on pages.item_id = page_rackets.item_id
left join rivals on pages.item_id = rivals.item_id
