{{ config(alias='words', materialized='quick_view') }}

with finder_words as (
    select * from {{ ref('public_search_words') }}
),

name_words as (
    select * from {{ ref('name_words') }}
),

endings as (
    select
        language,
        string_split(phrases, '|') as endings
    from {{ ref('reader_words') }}
    where role = 'endings'
),

-- Titles have noise of their own, such as "men" and "outlet", that means something in a query.
phrase_lists as (
    select
        *,
        1 as standing
    from {{ ref('query_words') }}
    union all by name
    select
        *,
        5 as standing
    from {{ ref('buyers_words') }}
    where role = 'noise'
),

senses as (
    select
        unnest({{ phrase_forms('written.phrase', 'endings.endings') }}) as phrase,
        lists.role,
        lists.attribute,
        lists.value,
        lists.standing
    from phrase_lists as lists
    cross join unnest(string_split(lists.phrases, '|')) as written (phrase)
    left join endings on lists.language = endings.language
    union all by name
    select
        phrase,
        'racket' as role,
        2 as standing
    from {{ ref('kind_words') }}
    where kind = 'racket'
    union all by name
    select
        phrase,
        role,
        attribute,
        means as value,
        case role when 'value' then 7 when 'label' then 6 when 'range' then 6 else 3 end as standing
    from finder_words
    where role in ('whole', 'value', 'label', 'negation', 'price', 'range', 'currency', 'unit')
    union all by name
    select
        phrase,
        case
            when role in ('brand', 'player') then 'whole'
            when role = 'not_racket' then 'other_thing'
            when role = 'colour' then 'no_filter'
            when role = 'model' then 'model'
            else 'name_part'
        end as role,
        if(role in ('brand', 'player'), role, null) as attribute,
        case role
            when 'brand' then {{ slug('means', 'other') }}
            when 'player' then {{ player_slug('means') }}
            when 'colour' then 'colour'
        end as value,
        case
            when role in ('brand', 'player') then 4
            when role in ('not_racket', 'colour') then 8
            else 9
        end as standing
    from name_words
    where role != 'noise'
    union all by name
    select
        word as phrase,
        'noise' as role,
        5 as standing
    from {{ ref('kind_cues') }}
    where role in ('padel', 'link', 'article', 'and')
),

-- A number is read where it stands, even if some racket is named with it.
spelt as (
    select * replace (array_to_string({{ query_tokens('phrase') }}, ' ') as phrase)
    from senses
    where not regexp_full_match(phrase, '[0-9.]+')
),

lines as (
    select
        array_to_string({{ query_tokens('phrase') }}, ' ') as phrase,
        list(distinct {{ slug('brand', 'other') }}) as line_of
    from name_words
    where role = 'model' and brand is not null
    group by all
),

merged as (
    select
        phrase,
        first(
            { 'role': role, 'attribute': attribute, 'value': value }
            order by standing, role, attribute, value
        ) as sense,
        min(attribute) filter (role = 'label') as label_of,
        bool_or(role = 'range') as is_range,
        list_sort(list_distinct(
            list(attribute || '=' || value) filter (role in ('value', 'whole'))
        )) as labelled_terms
    from spelt
    where phrase != ''
    group by phrase
)

select
    merged.phrase,
    len(string_split(merged.phrase, ' ')) as word_count,
    merged.sense.role,
    merged.sense.attribute,
    merged.sense.value,
    merged.label_of,
    merged.is_range,
    merged.labelled_terms,
    list_sort(lines.line_of) as line_of
from merged
left join lines on merged.phrase = lines.phrase
