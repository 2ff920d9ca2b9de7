{#
From the sorted starts and ends of spans that do not overlap, a row for each run of spans that
touch, as the columns first_UNIT and last_UNIT. It is quicker than a window over the same rows.
#}
{% macro joined_spans(starts, ends, unit) -%}
    unnest(list_filter({{ starts }}, lambda it, n: n = 1 or {{ ends }}[n - 1] != it - 1))
        as first_{{ unit }},
    unnest(list_filter({{ ends }}, lambda it, n: {{ starts }}[n + 1] is distinct from it + 1))
        as last_{{ unit }}
{%- endmacro %}
