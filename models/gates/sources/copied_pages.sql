{{ config(materialized='ephemeral') }}

with pages as materialized (
    select * from {{ ref('source_pages') }}
),

passages as (
    select
        pages.observation_id,
        pages.racket_id,
        pages.family,
        -- The maker's page is the original, and then the earliest.
        row_number() over (
            order by
                pages.family is null, pages.registry_role != 'maker',
                coalesce(pages.page_date, cast(pages.seen_at as date)), pages.observation_id
        ) as standing,
        readings.passages
    from pages
    inner join {{ ref('page_readings') }} as readings on pages.reading_id = readings.reading_id
    where pages.lapse is null
),

each_passage as materialized (
    select
        observation_id,
        hash(racket_id) as racket,
        if(family is null, null, hash(family)) as family,
        standing,
        len(passages) as passage_count,
        unnest(passages, recursive := true)  -- noqa: AL03
    from passages
),

originals as (
    select
        racket,
        fingerprint,
        arg_min_null(family, standing) as family
    from each_passage
    group by racket, fingerprint
    having count(*) > 1
)

select
    each_passage.observation_id,
    list([each_passage.starts_at, each_passage.ends_at]) as copied_spans,
    count(*) * 2 > any_value(each_passage.passage_count) as is_mostly_copied
from each_passage
inner join originals
    on
        each_passage.racket = originals.racket
        and each_passage.fingerprint = originals.fingerprint
        and each_passage.family != originals.family
group by each_passage.observation_id
