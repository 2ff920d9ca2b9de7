{% macro holds_any(text, phrases) -%}
    list_bool_or(list_transform({{ phrases }}, lambda phrase: contains({{ text }}, phrase)))
{%- endmacro %}
