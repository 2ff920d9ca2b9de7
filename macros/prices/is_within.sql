{# Whether neither of two prices is more than `ratio` times the other. #}
{% macro is_within(price, other, ratio) -%}
    ({{ price }} <= {{ other }} * {{ ratio }} and {{ other }} <= {{ price }} * {{ ratio }})
{%- endmacro %}
