{# In whole percent, rounded down so that no saving is overstated. #}
{% macro percent_under(price, other) -%}
    (cast(({{ other }} - ({{ price }})) * 10000 as bigint) // cast({{ other }} * 100 as bigint))
{%- endmacro %}
