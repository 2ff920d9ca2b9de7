{#
From rows of (text_id, tokens), the first racket noun of each text that has one, with the words
beside it. Articles and "padel" are passed over, so "saco para la raqueta" has "para" before it.
#}
{% macro racket_nouns(texts) -%}
    with cues as (
        select
            list(word) filter (role = 'link') as links,
            list(word) filter (role = 'and') as conjunctions,
            list(word) filter (role in ('article', 'padel')) as passed_over
        from {{ ref('kind_cues') }}
    ),

    places as (
        select text_id, unnest(tokens) as token, generate_subscripts(tokens, 1) as place
        from {{ texts }}
    ),

    nouns as (
        select places.text_id, min(places.place) as place, arg_min(words.form, places.place) as form
        from places
        inner join {{ ref('kind_words') }} as words on places.token = words.phrase
        where words.kind = 'racket'
        group by places.text_id
    )

    select
        nouns.text_id,
        nouns.place,
        nouns.form,
        list_filter(
            texts.tokens[:nouns.place - 1], lambda word: not list_contains(cues.passed_over, word)
        )[-1] as word_before,
        list_filter(
            texts.tokens[nouns.place + 1:], lambda word: not list_contains(cues.passed_over, word)
        )[1] as word_after,
        list_contains(cues.links, word_before) is true as follows_link,
        list_contains(cues.links, word_after) is true as precedes_link,
        (list_contains(cues.conjunctions, word_before) or list_contains(cues.conjunctions, word_after))
        is true as is_listed
    from nouns
    inner join {{ texts }} as texts on nouns.text_id = texts.text_id
    cross join cues
{%- endmacro %}
