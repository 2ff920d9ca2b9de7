{# The words of a text, less the `links` that may stand between an attribute and its value. #}
{% macro specification_tokens(text, links) -%}
    list_filter(
        regexp_extract_all(
            regexp_replace(
                regexp_replace(strip_accents(lower({{ text }})), '±|\+\s*/?\s*-', ' plusminus ', 'g'),
                '(\d) k\b', '\1k', 'g'
            ),
            '[\pL\pN]+|:'
        ),
        lambda token: not list_contains({{ links }}, token)
    )
{%- endmacro %}

{# The same words with a space at each end, so that `contains` finds whole words only. #}
{% macro padded_words(tokens) -%}
    (' ' || array_to_string({{ tokens }}, ' ') || ' ')
{%- endmacro %}
