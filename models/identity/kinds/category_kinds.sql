with paths as (
    select distinct
        category,
        string_split(category, '>') as steps
    from {{ ref('stg_items') }}
    where category is not null
),

places as (
    select
        category,
        len(steps) as step_count,
        unnest(steps) as step,
        generate_subscripts(steps, 1) as place
    from paths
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
),

steps as (
    select
        written_words.step as text_id,
        flatten(list(
            coalesce(compounds.tokens, [written_words.word]) order by written_words.place
        )) as tokens,
        bool_or(known_words.word is null and regexp_matches(written_words.word, '\pL'))
            as has_unknown_word
    from written_words
    left join compounds on written_words.word = compounds.word
    left join known_words on written_words.word = known_words.word
    group by written_words.step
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
        places.category,
        list(distinct cues.word) as audiences
    from places
    inner join written_words on places.step = written_words.step
    inner join vocabulary on written_words.word = vocabulary.phrase
    inner join {{ ref('kind_cues') }} as cues on lower(vocabulary.means) = cues.word
    where cues.role = 'audience'
    group by places.category
),

read_steps as (
    select
        steps.text_id as step,
        steps.has_unknown_word,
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
    left join other_kinds on steps.text_id = other_kinds.text_id
    left join known_words as before on nouns.word_before = before.word
    left join known_words as after on nouns.word_after = after.word
),

-- The last step that names a product says which, and likewise for the sport.
told as (
    select
        places.category,
        arg_max(read_steps.product, places.place) as product,
        -- `Pickleball > Palas` is no padel, so the word itself outranks a noun that implies it.
        arg_max(
            read_steps.sport, (read_steps.says_padel or read_steps.sport != 'padel', places.place)
        ) as sport,
        bool_or(read_steps.says_padel) as says_padel,
        bool_or(read_steps.has_unknown_word) as has_unknown_word,
        bool_or(
            places.place = places.step_count
            and (read_steps.product not in ('racket', 'mixed') or read_steps.sport = 'other_sport')
        ) is true as is_told_by_last_step
    from places
    inner join read_steps on places.step = read_steps.step
    group by places.category
)

select
    told.category,
    case
        when told.product not in ('racket', 'mixed') then told.product
        when told.sport = 'other_sport' then told.sport
        when told.product = 'racket' then told.product
    end as kind,
    coalesce(told.sport = 'padel', false) as implies_padel,
    implies_padel and told.says_padel as says_padel,
    told.has_unknown_word,
    told.is_told_by_last_step,
    audiences.audiences
from told
left join audiences on told.category = audiences.category
