{# A row for each day from the first to the last. #}
{% macro each_day(first, last) -%}
    {{ first }} + cast(unnest(range({{ last }} - {{ first }} + 1)) as integer)
{%- endmacro %}
