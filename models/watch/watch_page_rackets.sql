{{ config(alias='page_rackets') }}

with pages as (
    select * from {{ ref('watch_open_texts') }}
),

models as materialized (
    select * from {{ ref('watch_page_models') }}
),

matched as (
    select * from models
    where racket_id is not null
    -- A page may give one racket its short name and its long one.
    qualify
        row_number() over (
            partition by item_id, racket_id order by is_in_headline desc, times desc, model_key asc
        ) = 1
    union all
    select * from models
    where is_announced
),

-- If a page is about an unlisted racket, a listed one must be named more often to be its subject.
unlisted_subjects as (
    select
        item_id,
        max(times) as times
    from models
    where
        is_unlisted and is_in_headline and is_in_prose
        and (model_year is not null or len(unknown_words) = 0)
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

rivals as (
    select distinct item_id from models
    where is_rival
)

select
    pages.*,
    coalesce(page_rackets.rackets, []) as rackets,
    page_rackets.passage,
    rivals.item_id is not null as names_rival_model
from pages
left join page_rackets on pages.item_id = page_rackets.item_id
left join rivals on pages.item_id = rivals.item_id
