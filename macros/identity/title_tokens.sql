{# A text as a list of plain words. `+` is a word, and 3.4 is one. #}
{% macro title_tokens(text) -%}
    {%- set mends = [
        ('[\'’´`]s\\b', ''),
        ('(\\d),(\\d)\\b', '\\1.\\2'),
        ('(\\d)[ºª]', '\\1'),
        ('\\b(\\pL{1,2})\\.(\\d)', '\\1\\2'),
        ('\\b(\\pL{4,})(\\d{1,4})\\b', '\\1 \\2'),
        ('\\b(\\d{3})(g|gr|grs)\\b', '\\1 \\2'),
        ('\\b(\\d{1,2}) k\\b', '\\1k'),
    ] -%}
    regexp_extract_all(
        {% for _ in mends %}regexp_replace({% endfor -%}
        strip_accents(lower(regexp_replace({{ text }}, '(\p{Ll}{4})(\p{Lu})', '\1 \2', 'g')))
        {%- for pattern, mended in mends -%}
            , '{{ pattern | replace("'", "''") }}', '{{ mended }}', 'g')
        {%- endfor -%}
        , '[\pL\pN]+(?:\.\d+)?|\+'
    )
{%- endmacro %}

{# The same words as one text, which is how the vocabulary holds a phrase. #}
{% macro title_phrase(text) -%}
    array_to_string({{ title_tokens(text) }}, ' ')
{%- endmacro %}
