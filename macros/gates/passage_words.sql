{#
A passage as plain words between spaces, so that `contains` finds whole phrases. Punctuation that
parts one statement from the next stays as a word of its own, and `|` ends a sentence. The
Italian `è` is spelt `est`, as without its accent it would mean "and".
#}
{% macro passage_words(text, links='[]') -%}
    {%- set mends = [
        ("n''t\\b", ' not'),
        ('±|\\+\\s*/?\\s*-', ' plusminus '),
        ('(\\d),(\\d)', '\\1.\\2'),
        ('(\\d) k\\b', '\\1k'),
        ('(\\d)(g|gr|grs|cm|mm)\\b', '\\1 \\2'),
        (';| - (\\pL)', ' , \\1'),
        ('\\n', ' | '),
    ] -%}
    (' ' || array_to_string(list_filter(
        regexp_extract_all(
            {% for _ in mends %}regexp_replace({% endfor -%}
            strip_accents(regexp_replace(lower({{ text }}), '(^|\s)è ', '\1est ', 'g'))
            {%- for pattern, mended in mends -%}
                , '{{ pattern }}', '{{ mended }}', 'g')
            {%- endfor -%}
            , '\d+\.\d+|[\pL\pN]+|[,:?|]'
        ),
        lambda word: not list_contains({{ links }}, word)
    ), ' ') || ' ')
{%- endmacro %}

{# A quote is one line, and may run across the lines of a page. #}
{% macro holds_quote(text) -%}
    contains(replace({{ text }}, chr(10), ' '), proposed.quote)
{%- endmacro %}
