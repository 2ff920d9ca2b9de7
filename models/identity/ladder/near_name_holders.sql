{{ config(materialized='quick_view') }}

with listings as (
    select * from {{ ref('coded_listings') }}
    where verdict is null
),

holders as (
    select * from {{ ref('name_holders') }}
),

wordings as (
    select
        line as family,
        model_words as words
    from listings
    union
    select
        line as family,
        model_words as words
    from holders
),

-- A name that only adds words to another may be the same racket, worded more fully.
nested_names as (
    select distinct
        unnest([fewer_words, more_words]) as model_words,
        unnest([more_words, fewer_words]) as other_model_words
    from ({{ nested_names('wordings') }}) as nested
),

names as (
    select distinct
        model_key,
        model_words,
        brand,
        line,
        defining_words
    from listings
),

stand_ins as (
    {{ holder_stand_ins('holders') }}
),

-- The steps are materialized, or the planner would start by joining every two names of a line.
near_wordings as materialized (
    select
        names.*,
        nested_names.other_model_words
    from names
    inner join nested_names on names.model_words = nested_names.model_words
)

select
    names.*,
    holders.listing_id as holder_id,
    holders.model_key as holder_key
from near_wordings as names
inner join stand_ins as holders
    on
        names.other_model_words = holders.model_words
        and lower(names.brand) = lower(holders.brand)
        and names.line = holders.line
        and names.defining_words = holders.defining_words
where names.model_key != holders.model_key
-- A short name can lie inside any number of others, and the oldest few raise the same doubt.
qualify dense_rank() over (
        partition by names.model_key, holders.model_year
        order by holders.first_day, holders.wording_rank, holders.listing_id
    ) <= 50
