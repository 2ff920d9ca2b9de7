{# An aggregate: a group's distinct values, less those that another of them refines. #}
{% macro finest_values(value, broader) -%}
    list_filter(
        list(distinct {{ value }}),
        lambda candidate: not list_contains(list({{ broader }}), candidate)
    )
{%- endmacro %}

{# A table with three steps files "medium-high" under "medium" or "high". Only within one text. #}
{% macro is_rounding_of(whole_step, half_step) -%}
    (
        starts_with({{ half_step }}, 'medium_')
        and list_contains(string_split({{ half_step }}, '_'), {{ whole_step }})
    )
{%- endmacro %}
