{# Scripts rely on plain names such as `catalogue`, which dbt would prefix with `main_`. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}
