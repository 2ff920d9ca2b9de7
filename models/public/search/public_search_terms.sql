{{ config(alias='search_terms') }}

with rackets as (
    select * from {{ ref('rackets') }}
),

spellings as (
    select
        racket_id,
        title as spelling
    from {{ ref('public_offers') }}
    union distinct
    select
        racket_id,
        unnest(aliases) as spelling
    from rackets
),

names as (
    select
        racket_id,
        brand,
        {{ title_tokens("concat_ws(' ', racket_title, array_to_string(players, ' '))") }}
        || [cast(model_year % 100 as varchar)] as words
    from rackets
),

spelt_words as (
    select
        racket_id,
        unnest({{ title_tokens('spelling') }}) as word
    from spellings
),

meanings as (
    select
        phrase,
        brand,
        role,
        {{ title_tokens('means') }} as words
    from {{ ref('vocabulary') }}
),

-- Every buyer downloads these, so leave out what the name and the vocabulary already give.
new_words as (
    select
        spelt_words.racket_id,
        spelt_words.word,
        count(*) as spelling_count
    from spelt_words
    inner join names on spelt_words.racket_id = names.racket_id
    left join meanings
        on spelt_words.word = meanings.phrase and (meanings.brand = names.brand) is not false
    where not list_contains(names.words, spelt_words.word)
    group by spelt_words.racket_id, spelt_words.word
    having
        bool_or(
            (meanings.role = 'noise' and meanings.brand is null)
            or list_has_all(names.words, meanings.words)
        ) is not true
),

other_words as (
    select
        racket_id,
        list(word order by spelling_count desc, word asc) as words
    from new_words
    group by racket_id
),

codes as (
    select
        members.racket_id,
        list_sort(list_distinct(flatten(list(
            listings.barcodes || [listings.address_barcode, listings.part_number]
        )))) as codes
    from {{ ref('racket_members') }} as members
    inner join {{ ref('coded_listings') }} as listings on members.listing_id = listings.listing_id
    group by members.racket_id
)

select
    rackets.racket_id,
    coalesce(other_words.words, []) as other_words,
    list_transform(
        rackets.players,
        lambda player: {
            'name': player,
            'slug': {{ player_slug('player') }}
        }
    ) as players,
    coalesce(codes.codes, []) as codes
from rackets
left join other_words on rackets.racket_id = other_words.racket_id
left join codes on rackets.racket_id = codes.racket_id
