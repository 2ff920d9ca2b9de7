{{ config(materialized='quick_view') }}

with places as (
    select * from {{ ref('category_steps') }}
),

vocabulary as (
    select * from {{ ref('vocabulary') }}
    where brand is null
),

known_words as (
    select distinct split_part(phrase, ' ', 1) as word from vocabulary
),

written as (
    select
        step,
        {{ title_tokens("replace(step, '&', ' and ')") }} as tokens
    from places
    group by step
),

written_words as (
    select
        step,
        unnest(tokens) as word,
        generate_subscripts(tokens, 1) as place
    from written
),

stems as (
    select
        phrase,
        kind
    from {{ ref('kind_words') }}
    union all
    select
        word,
        role
    from {{ ref('kind_cues') }}
    where role = 'padel'
),

-- `Schlägertaschen` is two known words, and `Tennisracketar` or `tenisowe` begins with a sport.
compounds as (
    select
        written_words.word,
        arg_max(
            [heads.phrase, written_words.word[len(heads.phrase) + 1:]], len(heads.phrase)
        ) as tokens
    from written_words
    inner join stems as heads on starts_with(written_words.word, heads.phrase)
    left join stems as tails on written_words.word[len(heads.phrase) + 1:] = tails.phrase
    where
        len(heads.phrase) >= 5
        and (heads.kind = 'other_sport' or tails.phrase is not null)
        and written_words.word not in (select known_words.word from known_words)
    group by written_words.word
)

select
    written_words.step as text_id,
    flatten(list(
        coalesce(compounds.tokens, [written_words.word]) order by written_words.place
    )) as tokens,
    list(written_words.word order by written_words.place) as written_tokens,
    bool_or(known_words.word is null and regexp_matches(written_words.word, '\pL'))
        as has_unknown_word
from written_words
left join compounds on written_words.word = compounds.word
left join known_words on written_words.word = known_words.word
group by written_words.step
