{# An aggregate: a group's distinct values, less those that another of them refines. #}
{% macro finest_values(value, broader) -%}
    list_filter(
        list(distinct {{ value }}),
        lambda candidate: not list_contains(list({{ broader }}), candidate)
    )
{%- endmacro %}
