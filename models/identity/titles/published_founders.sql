{{ config(materialized='quick_view') }}

with pages as (
    select * from {{ source('raw', 'published_pages') }}
    where kind = 'racket'
),

undone_spans as (
    select
        answers.recorded_at as answered_at,
        max(undos.recorded_at) as undone_at
    from {{ source('operator', 'answers') }} as answers
    inner join {{ source('operator', 'answer_undos') }} as undos
        on answers.answer_id = undos.answer_id
    where answers.answer_id in ({{ undone_answers() }})
    group by answers.answer_id, answers.recorded_at
)

-- A page is not protected if it may exist only because of an answer that has since been undone.
select distinct pages.founder_listing_id as listing_id
from pages
anti join undone_spans
    on pages.published_at between undone_spans.answered_at and undone_spans.undone_at
