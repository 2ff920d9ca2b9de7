{% set most_candidates = 12 %}

with waiting as materialized (
    select * from {{ judged_claims() }}
    where rule = 'whose_page'
),

pages as (
    select
        url,
        title,
        any_value(publisher) as publisher,
        max(page_date) as page_date,
        arg_max(source_id, claim_id) as source_id,
        count(*) as claim_count,
        list_sort(list_distinct(list(quote)))[:3] as quotes
    from waiting
    group by url, title
),

candidates as (
    select
        pages.url,
        pages.title,
        readings.is_list,
        rackets.racket_id,
        rackets.racket_title,
        rackets.model_year,
        rackets.image_url,
        len(rackets.model_words) as word_count,
        (
            select count(*) from waiting
            where waiting.url = pages.url and waiting.racket_id = fits.racket_id
        ) as claim_count
    from pages
    inner join {{ source('research', 'sources') }} as sources on pages.source_id = sources.source_id
    inner join {{ source('research', 'observations') }} as observations
        on sources.observation_id = observations.observation_id
    inner join {{ ref('page_readings') }} as readings
        on readings.reading_id = {{ reading_id('observations') }}
    inner join {{ ref('page_rackets') }} as fits on readings.reading_id = fits.reading_id
    inner join {{ ref('rackets') }} as rackets on fits.racket_id = rackets.racket_id
    where not rackets.is_ambiguous and (readings.is_list or not fits.is_under_another_name)
    qualify claim_count > 0 or row_number() over (
            partition by pages.url, pages.title
            order by
                claim_count desc, word_count asc, rackets.model_year desc, rackets.racket_id asc
        ) <= {{ most_candidates }}
)

select
    pages.* exclude (source_id),
    bool_or(candidates.is_list) as is_list,
    list(
        struct_pack(
            candidates.racket_id, candidates.racket_title, candidates.image_url,
            candidates.claim_count
        )
        order by candidates.word_count asc, candidates.model_year desc, candidates.racket_title asc
    ) as candidates
from pages
inner join candidates on pages.url = candidates.url and pages.title = candidates.title
group by all
