{# Comparisons of two lists, in which an empty list is silence. #}

{% macro each_adds_a_word(one, other) -%}
    not (list_has_all({{ one }}, {{ other }}) or list_has_all({{ other }}, {{ one }}))
{%- endmacro %}

{% macro stated_and_disjoint(one, other) -%}
    (len({{ one }}) > 0 and len({{ other }}) > 0 and not list_has_any({{ one }}, {{ other }}))
{%- endmacro %}

{% macro words_not_in(one, other) -%}
    list_filter({{ one }}, lambda word: not list_contains({{ other }}, word))
{%- endmacro %}
