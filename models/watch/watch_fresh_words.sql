{{ config(materialized='ephemeral') }}

with named_earlier as (
    select * from {{ ref('watch_earlier_mentions') }}
),

named_now as (
    select * from {{ ref('watch_open_mentions') }}
),

-- A list of articles repeats their headlines, and the article is the better item.
told as (
    select
        site,
        racket
    from named_earlier
    union all
    select
        site,
        racket
    from named_now
    where change != 'new_words'
)

select distinct worded.item_id
from named_now as worded
anti join told on worded.site = told.site and worded.racket.racket_id = told.racket.racket_id
where worded.change = 'new_words' and worded.racket.racket_id is not null
union
select item_id from {{ ref('watch_notices') }}
