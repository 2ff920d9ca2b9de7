{# Whether a price is believed, and its item not known to be sold out. #}
{% macro is_buyable_price(offer) -%}
    (not {{ offer }}.is_price_suspect and {{ offer }}.in_stock is not false)
{%- endmacro %}
