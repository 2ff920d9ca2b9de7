{{ config(materialized='quick_view') }}

with rules as (
    select * from {{ ref('name_rules') }}
),

phrases as (
    select * from {{ ref('unknown_phrases') }}
),

unknown as (
    select distinct
        brand,
        words[1] as word
    from phrases
    where len(words) = 1
),

misspellings as (
    select
        unknown.brand,
        unknown.word,
        strip_accents(lower(known.means)) as means,
        1 - damerau_levenshtein(unknown.word, known.phrase)
        / greatest(len(unknown.word), len(known.phrase)) as likeness
    from unknown
    inner join {{ ref('vocabulary') }} as known
        on unknown.brand = coalesce(known.brand, unknown.brand)
    cross join rules
    where
        known.role in ('model', 'variant', 'edition', 'colour')
        and likeness >= rules.min_typo_likeness
    qualify row_number() over (
            partition by unknown.brand, unknown.word order by likeness desc, known.means asc
        ) = 1
)

-- The name that a listing would have, were the phrase noise or the word that it resembles.
select
    *,
    null as means,
    {{ words_not_in('model_words', 'words') }} as mended_words
from phrases
union all
select
    phrases.*,
    misspellings.means,
    list_sort(list_distinct(list_append(
        {{ words_not_in('phrases.model_words', 'phrases.words') }}, misspellings.means
    ))) as mended_words
from phrases
inner join misspellings
    on phrases.brand = misspellings.brand and phrases.words = [misspellings.word]
