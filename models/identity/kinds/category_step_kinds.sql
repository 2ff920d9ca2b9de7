{{ config(materialized='quick_view') }}

with steps as materialized (
    select * from {{ ref('category_step_words') }}
),

vocabulary as (
    select * from {{ ref('vocabulary') }}
    where brand is null
),

known_words as (
    select distinct split_part(phrase, ' ', 1) as word from vocabulary
),

nouns as (
    {{ racket_nouns('steps') }}
),

cues as (
    select list(word) as padel_words from {{ ref('kind_cues') }}
    where role = 'padel'
),

other_kinds as (
    select
        steps.text_id,
        min(vocabulary.means) filter (where vocabulary.means != 'other_sport') as product,
        bool_or(vocabulary.means = 'other_sport') as names_other_sport
    from steps
    inner join vocabulary
        on contains(
                ' ' || array_to_string(steps.tokens, ' ') || ' ', ' ' || vocabulary.phrase || ' '
            )
    where vocabulary.role = 'not_racket'
    group by steps.text_id
),

audiences as (
    select
        steps.text_id,
        list(distinct cues.word order by cues.word) as audiences
    from steps
    cross join unnest(steps.written_tokens) as written (word)
    inner join vocabulary on written.word = vocabulary.phrase
    inner join {{ ref('kind_cues') }} as cues on lower(vocabulary.means) = cues.word
    where cues.role = 'audience'
    group by steps.text_id
)

select
    steps.text_id as step,
    steps.has_unknown_word,
    audiences.audiences,
    case
        -- `Palas y accesorios` holds rackets among other things.
        when nouns.is_listed and not nouns.follows_link then 'mixed'
        when other_kinds.product is not null then other_kinds.product
        when nouns.text_id is null then null
        -- `Sac de raquette`, `Protection raquette` and `Racket sleeves` hold something else.
        when nouns.follows_link then 'mixed'
        when nouns.form like 'first%' and nouns.word_before is not null and before.word is null
            then 'mixed'
        when nouns.form = 'last' and nouns.word_after is not null and after.word is null
            then 'mixed'
        else 'racket'
    end as product,
    case
        -- `Tennis and padel` may hold padel rackets, and `Palas de pickleball` does not.
        when other_kinds.names_other_sport
            then if(list_contains(steps.tokens, 'padel'), 'several', 'other_sport')
        when list_has_any(steps.tokens, cues.padel_words) then 'padel'
    end as sport,
    list_contains(steps.tokens, 'padel') as says_padel
from steps
cross join cues
left join nouns on steps.text_id = nouns.text_id
left join audiences on steps.text_id = audiences.text_id
left join other_kinds on steps.text_id = other_kinds.text_id
left join known_words as before on nouns.word_before = before.word
left join known_words as after on nouns.word_after = after.word
