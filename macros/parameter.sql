{# An analysis's parameter, as quoted text. dbt takes it from --vars, the command from NAME=VALUE. #}
{% macro parameter(name, default) -%}
    '{{ var(name, default) | string | replace("'", "''") }}'
{%- endmacro %}
