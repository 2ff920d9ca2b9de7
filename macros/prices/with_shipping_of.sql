{#
An earlier price, moved so that it compares with a price that has other shipping. 170 with free
shipping is as good as 130 with 40. Where either is unknown, only the prices compare.
#}
{% macro with_shipping_of(earlier, later) -%}
    ({{ earlier }}.price + coalesce({{ earlier }}.shipping - {{ later }}.shipping, 0))
{%- endmacro %}
