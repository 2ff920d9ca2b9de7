{#
A query as a list of plain words and numbers. Signs that change its meaning are words too: € and <,
and the minus with which a searcher leaves a word out.
#}
{% macro query_tokens(text) -%}
    regexp_extract_all(
        regexp_replace(
            regexp_replace(strip_accents(lower({{ text }})), '[''’´`]s\b', '', 'g'),
            '(^|\s)-(\pL)', '\1¬\2', 'g'
        ),
        '\pL+|\d+(?:[.,]\d+)*|\pN+|[\p{Sc}<>¬+%]'
    )
{%- endmacro %}
