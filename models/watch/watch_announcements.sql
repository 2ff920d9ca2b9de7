{{ config(materialized='ephemeral') }}

with named_earlier as (
    select * from {{ ref('watch_earlier_mentions') }}
),

named_now as (
    select * from {{ ref('watch_open_mentions') }}
)

-- Only one page announces each new model. On a page that we knew already, the name needs a year.
select distinct named_now.item_id
from named_now
anti join named_earlier
    on
        named_earlier.racket.is_announced
        and coalesce(named_earlier.rule in ('baseline', 'does_not_matter'), true)
        and named_now.racket.model_key = named_earlier.racket.model_key
        and (named_now.racket.model_year = named_earlier.racket.model_year) is not false
where
    named_now.racket.is_announced
    and not (named_now.change = 'new_url' and named_now.age = 'old')
    and (
        named_now.is_new_to_us
        or named_now.change = 'new_words'
        or named_now.racket.model_year is not null
    )
qualify
    row_number() over (
        partition by named_now.racket.model_key
        order by
            named_now.is_new_to_us desc, named_now.racket.is_subject desc, named_now.item_id asc
    ) = 1
