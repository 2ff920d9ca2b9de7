{{ config(materialized='quick_view') }}

with members as (
    select * from {{ ref('racket_members') }}
),

heard as (
    select
        racket_id,
        any_value(model_key) filter (where standing = 1) as model_key,
        arg_min(model_year, standing) filter (where is_speaker) as speakers_year,
        min(model_year) filter (where is_own) as offered_year,
        count(distinct model_year) as year_count,
        min(latest_season) as latest_season
    from members
    group by racket_id
),

stated as (
    select
        racket_id,
        try_cast(value as integer) as model_year
    from {{ ref('racket_facts') }}
    where attribute = 'year'
),

-- Listings with no racket count too: any of them may show that the name had two seasons.
seasons as (
    select
        model_key,
        min(model_year) as first_year,
        max(model_year) as last_year
    from {{ ref('ladder_listings') }}
    where kind = 'racket'
    group by model_key
),

judged as (
    select
        heard.racket_id,
        coalesce(stated.model_year, heard.speakers_year) as trusted_year,
        heard.offered_year,
        -- Why a year that only a feed that may not create states stays off the page.
        case
            when heard.year_count > 1 then 'listings_differ'
            when heard.offered_year > heard.latest_season then 'on_sale_before'
            when seasons.first_year != heard.offered_year or seasons.last_year != heard.offered_year
                then 'other_season_known'
            when count(*) over (partition by heard.model_key) > 1 then 'has_namesake'
        end as objection
    from heard
    left join stated on heard.racket_id = stated.racket_id
    left join seasons on heard.model_key = seasons.model_key
)

select
    racket_id,
    trusted_year,
    coalesce(trusted_year, if(objection is null, offered_year, null)) as model_year,
    if(trusted_year is null and offered_year is not null, objection, null) as objection
from judged
