{#
Words, numbers (12k is one), scores ("9 out of 10" is 9/10) and the marks that matter. Hyphens and
possessives fall away.
#}
{% macro prose_tokens(text) -%}
    regexp_extract_all(
        regexp_replace(
            regexp_replace(replace(strip_accents({{ text }}), '’', chr(39)), '\x27s\b', '', 'g'),
            '(\d)(?: ?/ ?|(?: points| marks)?[ -]out[ -]of[ -](?:a possible )?)(\d)', '\1/\2', 'g'
        ),
        '\d+(?:[.,]\d+)*(?:/\d+|[kK]\b)?|\pL+(?:\x27\pL+)?|[,;%:—]'
    )
{%- endmacro %}

{# One spelling for 26.5, 26,5 and 26.50. #}
{% macro prose_number(token) -%}
    coalesce(cast(try_cast(replace({{ token }}, ',', '.') as double) as varchar), {{ token }})
{%- endmacro %}

{# The meaning of a score, which holds its scale: 8/10 is not 8/100, nor 4/5. #}
{% macro prose_score(token) -%}
    concat(
        'score:', {{ prose_number("split_part(" ~ token ~ ", '/', 1)") }},
        '/', split_part({{ token }}, '/', 2)
    )
{%- endmacro %}

{% macro prose_meanings(text) -%}
    regexp_extract_all(coalesce({{ text }}, ''), '\S+')
{%- endmacro %}

{#
Reads each (sentence_id, text) as terms: (sentence_id, position, written, role, means). Every token
is in a term, and the longest phrase wins. `names` holds the phrases that only one sentence may
use, as (sentence_id, phrase, role, means).
#}
{% macro read_prose(sentences, names) -%}
    with tokenised as (
        select
            sentence_id,
            {{ prose_tokens('text') }} as written,
            list_transform(written, lambda token: lower(token)) as tokens
        from {{ sentences }}
    ),

    tokens as (
        select
            *,
            unnest(tokens) as token,
            generate_subscripts(tokens, 1) as position
        from tokenised
    ),

    forms as (
        select
            *,
            unnest(
                [phrase] || if(
                    role in ('speaker', 'backing', 'number', 'first_person', 'negation', 'hedge')
                    or length(phrase) < 3,
                    [],
                    [
                        regexp_replace(phrase, '([^aeiou])y$', '\1ie')
                        || if(regexp_matches(phrase, '(s|ch|sh)$'), 'es', 's'),
                        regexp_replace(regexp_replace(phrase, '([^aeiou])y$', '\1i'), 'e$', '')
                        || 'ed',
                        regexp_replace(phrase, '([^e])e$', '\1') || 'ing',
                        phrase || phrase[-1] || 'ed',
                        phrase || phrase[-1] || 'ing'
                    ]
                )
            ) as form
        from {{ ref('prose_words') }}
    ),

    phrases as (
        select
            string_split(form, ' ') as words,
            role,
            {{ prose_meanings('means') }} as means,
            if(form = phrase, 1, 2) as precedence
        from forms
    ),

    name_phrases as (
        select
            sentence_id,
            {{ prose_tokens('lower(phrase)') }} as words,
            role,
            means
        from {{ names }}
    ),

    matches as (
        select
            tokens.*,
            len(phrases.words) as size,
            phrases.role,
            phrases.means,
            -- A racket called Control must not make the word free to use; one called Line may.
            phrases.precedence + if(phrases.role in ('plain', 'says'), 3, 0) as precedence
        from tokens
        inner join phrases on tokens.token = phrases.words[1]
        where tokens.tokens[tokens.position:tokens.position + size - 1] = phrases.words
        union all
        select
            tokens.*,
            len(name_phrases.words) as size,
            name_phrases.role,
            name_phrases.means,
            if(name_phrases.role = 'speaker', 0, 3) as precedence
        from tokens
        inner join name_phrases
            on tokens.sentence_id = name_phrases.sentence_id and tokens.token = name_phrases.words[1]
        where tokens.tokens[tokens.position:tokens.position + size - 1] = name_phrases.words
        union all
        select
            *,
            1 as size,
            case
                when contains(token, '/') then 'score'
                when regexp_matches(token, '^\d') then 'number'
                else 'unknown'
            end as role,
            case role
                when 'score' then [{{ prose_score('token') }}]
                when 'number' then [{{ prose_number('token') }}]
                else []
            end as means,
            9 as precedence
        from tokens
    )

    select
        sentence_id,
        position,
        array_to_string(written[position:position + size - 1], ' ') as written,
        role,
        means
    from matches
    qualify position + size > coalesce(
        max(position + size) over (
            partition by sentence_id
            order by position, size desc, precedence, role, means
            rows between unbounded preceding and 1 preceding
        ),
        0
    )
{%- endmacro %}
