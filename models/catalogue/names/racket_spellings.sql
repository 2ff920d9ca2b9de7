{{ config(materialized='quick_view') }}

with members as (
    select * from {{ ref('racket_members') }}
    where is_trusted or has_speakers_words
),

titles as (
    select distinct
        racket_id,
        brand,
        full_name,
        title
    from members
),

tokens as (
    select
        *,
        unnest({{ title_tokens('title') }}) as token
    from titles
),

-- The title rules print "Woman" for a shop's W and Mujer, and buyers search for those too.
respellings as (
    select
        tokens.racket_id,
        tokens.full_name,
        tokens.title,
        list(lower(vocabulary.means) order by tokens.token) as meanings,
        list(upper(tokens.token[1]) || tokens.token[2:] order by tokens.token) as spellings
    from tokens
    inner join {{ ref('vocabulary') }} as vocabulary
        on tokens.token = vocabulary.phrase and (vocabulary.brand = tokens.brand) is not false
    where vocabulary.phrase != {{ title_phrase('vocabulary.means') }}
    group by tokens.racket_id, tokens.full_name, tokens.title
),

spellings as (
    select
        racket_id,
        unnest([full_name, name]) as spelling
    from members
    union all
    select
        racket_id,
        array_to_string(list_transform(
            string_split(full_name, ' '),
            lambda shown: coalesce(spellings[list_position(meanings, lower(shown))], shown)
        ), ' ') as spelling
    from respellings
),

commonest as (
    select
        racket_id,
        spelling
    from spellings
    where spelling is not null
    group by racket_id, spelling
    qualify row_number() over (partition by racket_id order by count(*) desc, spelling asc)
        <= (select rules.max_spellings from {{ ref('name_rules') }} as rules)
),

spelt as (
    select
        racket_id,
        list(spelling order by spelling) as spellings
    from commonest
    group by racket_id
),

-- For one brand a player's name can be a model's, as in Head Coello. It is still the player's.
named_after as (
    select
        own.brand,
        list(distinct { 'word': lower(own.means), 'player': players.means }) as namesakes
    from {{ ref('vocabulary') }} as own
    inner join {{ ref('vocabulary') }} as players on own.phrase = players.phrase
    where own.role in ('model', 'edition') and players.role = 'player' and players.brand is null
    group by own.brand
),

played as (
    select
        members.racket_id,
        list_sort(list_distinct(flatten(list(
            members.player_names || list_transform(
                list_filter(
                    coalesce(named_after.namesakes, []),
                    lambda named: contains(
                        ' ' || lower(members.full_name) || ' ', ' ' || named.word || ' '
                    )
                ),
                lambda named: named.player
            )
        )))) as players
    from members
    left join named_after on members.brand = named_after.brand
    group by members.racket_id
)

select
    played.racket_id,
    played.players,
    coalesce(spelt.spellings, []) as spellings
from played
left join spelt on played.racket_id = spelt.racket_id
