{{ config(alias='model_fits') }}

with models as materialized (
    select * from {{ ref('watch_models') }}
),

-- Listings with no racket count too: a name that is short for any listing's is not a new model.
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

shortened as (
    select distinct
        item_id,
        model_key,
        model_year
    from longer_names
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
)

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
    shortened.item_id is not null as has_longer_name
from models
left join fits
    on
        models.item_id = fits.item_id and models.model_key = fits.model_key
        and models.model_year is not distinct from fits.model_year
left join shortened
    on
        models.item_id = shortened.item_id and models.model_key = shortened.model_key
        and models.model_year is not distinct from shortened.model_year
left join {{ ref('rackets') }} as rackets on fits.racket_id = rackets.racket_id
window same_name as (partition by models.item_id, models.model_key, models.model_year)
-- With no year, a racket that has none fits best, and then the latest season.
qualify
    row_number() over (
        same_name
        order by fits.is_exact desc, rackets.model_year desc nulls first, rackets.racket_id asc
    ) = 1
