{# Whether a price is more than double another, or less than half of it. #}
{% macro is_leap(price, other) -%}
    ({{ price }} > {{ other }} * 2 or {{ price }} * 2 < {{ other }})
{%- endmacro %}
