{#
An item's own shipping, or else what its feed's terms charge at its price. Today's terms are applied
to every day, so that changing them moves the past with the present and never looks like a saving.
#}
{% macro shipping_by_terms(offer, feed) -%}
    coalesce(
        {{ offer }}.shipping,
        if({{ offer }}.price >= {{ feed }}.free_shipping_from, 0, {{ feed }}.shipping_cost)
    )
{%- endmacro %}
