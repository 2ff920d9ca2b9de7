{{ config(materialized='table') }}

with brands as (
    select phrase from {{ ref('vocabulary') }}
    where role = 'brand'
    union
    select {{ title_phrase('brand') }} as phrase from {{ ref('rackets') }}
),

uses as (
    select
        unnest(string_split(phrase, ' ')) as token,
        if(contains(phrase, ' '), 'part_of_brand', 'brand') as role,
        null as brand
    from brands
    union all
    select
        ({{ title_tokens('line') }})[1] as token,
        'line' as role,
        brand
    from {{ ref('rackets') }}
    union all
    select
        unnest(model_words) as token,
        'model' as role,
        brand
    from {{ ref('rackets') }}
    union all
    select
        phrase as token,
        'variant' as role,
        null as brand
    from {{ ref('vocabulary') }}
    where role in ('variant', 'edition', 'colour')
    union all
    select
        trim(words) as token,
        role,
        null as brand
    from {{ ref('passage_cues') }}
    where role in ('article', 'model_noun', 'name_end')
    union all
    -- A review writes Head, Carbon and Control without meaning any racket.
    select distinct
        unnest(string_split(trim(words), ' ')) as token,
        'everyday' as role,
        null as brand
    from {{ ref('claim_phrases') }}
)

select
    token,
    list_sort(list(distinct role)) as roles,
    coalesce(list_sort(list(distinct brand) filter (where role = 'line')), []) as line_brands,
    coalesce(list_sort(list(distinct brand) filter (where role = 'model')), []) as model_brands
from uses
where regexp_matches(token, '\pL')
group by token
