{{ config(materialized='view') }}

{% set reach = 5 %}

with cues as (
    select * from {{ ref('specification_cues') }}
),

links as (
    select list(phrase) as words from cues
    where role = 'link'
),

cue_words as (
    select
        cues.role,
        cues.attribute,
        {{ padded_words(specification_tokens('cues.phrase', 'links.words')) }} as words
    from cues
    cross join links
),

-- A feed that may not create rackets teaches the catalogue nothing.
listings as (
    select
        offers.listing_id,
        items.attributes,
        items.description
    from {{ ref('offers') }} as offers
    inner join {{ ref('stg_items') }} as items on offers.item_id = items.item_id
    where offers.may_create
),

attributes as (
    select
        listing_id,
        unnest(map_keys(attributes)) as heading,
        unnest(map_values(attributes)) as wording
    from listings
),

in_attributes as (
    select
        attributes.listing_id,
        cue_words.attribute,
        'attribute' as place,
        {{ padded_words(specification_tokens('attributes.wording', 'links.words')) }} as words
    from attributes
    cross join links
    inner join cue_words
        on cue_words.words = {{
            padded_words(specification_tokens("rtrim(attributes.heading, ': ')", 'links.words'))
        }}
),

sentences as (
    select
        listing_id,
        unnest(regexp_split_to_array(description, '[.;!?](\s|$)|[\n|•]')) as sentence
    from listings
),

hedges as (
    select list(words) as phrases from cue_words
    where role = 'hedge'
),

attribute_names as (
    select
        attribute,
        phrase
    from cues
    where role = 'name'
),

-- Most sentences name no attribute, and are dropped before the dearer steps.
naming_sentences as (
    select
        sentences.listing_id,
        sentences.sentence,
        {{ padded_words(specification_tokens('sentences.sentence', 'links.words')) }} as words
    from sentences
    cross join links
    where list_has_any(
            regexp_extract_all(strip_accents(lower(sentences.sentence)), '\pL+'),
            (select list(attribute_names.phrase) from attribute_names)
        )
),

plain_clauses as (
    select
        naming_sentences.listing_id,
        unnest(string_split(naming_sentences.sentence, ', ')) as clause
    from naming_sentences
    cross join hedges
    where not {{ holds_any('naming_sentences.words', 'hedges.phrases') }}
),

clauses as (
    select
        plain_clauses.listing_id,
        plain_clauses.clause,
        {{ specification_tokens('plain_clauses.clause', 'links.words') }} as tokens
    from plain_clauses
    cross join links
),

tokens as (
    select
        listing_id,
        clause,
        tokens,
        unnest(tokens) as token,
        generate_subscripts(tokens, 1) as position
    from clauses
),

-- The words around a name belong to it only as far as the next name.
names as (
    select
        tokens.listing_id,
        attribute_names.attribute,
        tokens.tokens,
        tokens.position,
        greatest(tokens.position - {{ reach }}, lag(tokens.position, 1, 0) over in_clause + 1)
            as first_position,
        least(tokens.position + {{ reach + 1 }}, lead(tokens.position) over in_clause - 1)
            as last_position
    from tokens
    inner join attribute_names on tokens.token = attribute_names.phrase
    window in_clause as (partition by tokens.listing_id, tokens.clause order by tokens.position)
),

in_descriptions as (
    select
        listing_id,
        attribute,
        'after_name' as place,
        replace({{ padded_words('tokens[position + 1:last_position]') }}, ' : ', ' ') as words
    from names
    union all
    select
        listing_id,
        attribute,
        'before_name' as place,
        {{ padded_words('tokens[first_position:position - 1]') }} as words
    from names
    -- In "Feel: medium Balance: adjustable", the word before a name belongs to the last one.
    where tokens[position + 1] is distinct from ':'
)

select
    in_attributes.listing_id,
    in_attributes.attribute,
    in_attributes.place,
    in_attributes.words
from in_attributes
cross join hedges
where not {{ holds_any('in_attributes.words', 'hedges.phrases') }}
union distinct
select
    listing_id,
    attribute,
    place,
    words
from in_descriptions
