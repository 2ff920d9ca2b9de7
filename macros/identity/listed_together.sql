{#
One feed had both listings at once, which a renumbered SKU never does. A shop's other feeds do not
count, as they list the same rackets again.
#}
{% macro listed_together(one, other) -%}
    (
        {{ one }}.retailer = {{ other }}.retailer
        and {{ one }}.first_seen_at <= {{ other }}.last_seen_at
        and {{ other }}.first_seen_at <= {{ one }}.last_seen_at
    )
{%- endmacro %}

{# A racket's weights are one racket, and a shop gives them one page. #}
{% macro are_one_page(one, other) -%}
    (
        ({{ one }}.has_weight and {{ other }}.has_weight)
        or (split_part({{ one }}.url, '?', 1) = split_part({{ other }}.url, '?', 1)) is true
    )
{%- endmacro %}
