{# Whether an offer's price counts towards a best price, a verdict or a drop. Unknown stock does. #}
{% macro is_buyable_price(offer) -%}
    (not {{ offer }}.is_price_suspect and {{ offer }}.in_stock is not false)
{%- endmacro %}
