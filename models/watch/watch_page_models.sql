{{ config(materialized='ephemeral') }}

with run as (
    {{ this_watch() }}
),

pages as (
    select * from {{ ref('watch_open_texts') }}
),

fitted as materialized (
    select * from {{ ref('watch_model_fits') }}
),

-- A headline that adds a slogan or a shop's name to a racket's is no new model.
padded as (
    select distinct
        headlines.item_id,
        headlines.model_key
    from fitted as headlines
    semi join fitted as known
        on
            headlines.item_id = known.item_id
            and known.racket_id is not null
            and (headlines.model_year = known.racket_year) is not false
            and list_has_all(headlines.model_words, known.model_words)
            and headlines.is_only_whole_headline
            and known.is_in_headline
)

select
    fitted.*,
    -- It names a model that no shop lists.
    fitted.racket_id is null and fitted.line is not null and not fitted.has_longer_name
    and padded.item_id is null
    and not list_has_any(fitted.unknown_words, pages.ventures) as is_unlisted,
    (
        is_unlisted
        and fitted.is_own_brand
        and (fitted.model_year < year(run.started_at)) is not true
        and not pages.is_about_other_goods
        and (
            (fitted.is_in_headline and len(pages.measures) >= 2 and pages.says_racket)
            or (
                pages.says_racket and len(fitted.unknown_words) = 0
                and (fitted.is_in_prose or fitted.is_in_headline)
            )
            or (
                fitted.is_called_racket
                and (fitted.model_year is not null or fitted.is_in_headline)
            )
        )
    ) is true as is_announced,
    -- "The Víbora Shot" in a headline is no model.
    not fitted.is_own_brand
    and (
        list_contains(pages.brands, fitted.brand) or fitted.model_year is not null
        or len(fitted.unknown_words) = 0
    ) as is_rival
from fitted
cross join run
inner join pages on fitted.item_id = pages.item_id
left join padded on fitted.item_id = padded.item_id and fitted.model_key = padded.model_key
