{{ config(alias='search_words') }}

with reader_words as (
    select * from {{ ref('reader_words') }}
),

buyers_words as (
    select * from {{ ref('buyers_words') }}
),

finder_values as (
    select * from {{ ref('public_finder_values') }}
),

endings as (
    select
        language,
        string_split(phrases, '|') as endings
    from reader_words
    where role = 'endings'
),

phrase_lists as (
    select
        language,
        role,
        attribute,
        value,
        if(is_taught, [phrases], string_split(phrases, '|')) as phrases,
        is_taught,
        if(is_taught, 1, 3) as standing
    from reader_words
    where
        (is_taught or role in ('label', 'value', 'whole', 'unit'))
        and (language is null or language in (select spoken.language from buyers_words as spoken))
    union all
    select
        language,
        role,
        attribute,
        value,
        string_split(phrases, '|') as phrases,
        false as is_taught,
        2 as standing
    from buyers_words
),

spelt_out as (
    select
        lists.role,
        lists.attribute,
        lists.value,
        lists.standing,
        lower(strip_accents(unnest(if(
            lists.is_taught, [written.phrase],
            {{ phrase_forms('written.phrase', 'endings.endings') }}
        )))) as phrase
    from phrase_lists as lists
    cross join unnest(lists.phrases) as written (phrase)
    left join endings on lists.language = endings.language
),

-- The operator's phrase replaces whatever the seeds say of it.
in_force as (
    select * from spelt_out
    qualify standing = 1 or min(standing) over (partition by phrase) > 1
),

filter_words as (
    select * from in_force
    where
        standing = 2
        or (role = 'unit' and attribute = 'weight')
        or exists (
            select 1 from finder_values
            where
                finder_values.attribute = in_force.attribute
                and (in_force.role = 'label' or finder_values.value = in_force.value)
        )
),

-- "Redonda" can only be a shape, so it needs no label. "Alto" may be a balance or a level.
judged as (
    select
        phrase,
        attribute,
        value,
        if(
            role = 'value'
            and attribute != 'balance'
            and count(distinct concat(attribute, ' ', value)) over (partition by phrase) = 1,
            'whole', role
        ) as role
    from filter_words
)

select distinct
    phrase,
    role,
    cast(null as varchar) as brand,
    attribute,
    value as means
from judged
union distinct
select
    phrase,
    role,
    brand,
    null as attribute,
    if(role = 'noise', null, means) as means
from {{ ref('vocabulary') }}
where
    role in ('noise', 'optional', 'colour', 'variant')
    -- A word that stands for itself is found in the names that have it.
    or (role != 'not_racket' and phrase != {{ title_phrase('means') }})
