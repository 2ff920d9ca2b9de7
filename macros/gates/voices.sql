{#
An aggregate: how many families are surely different. A feed whose site is not in the registry may
be any seller's, so it is not counted beside their pages.
#}
{% macro voices(condition='true') -%}
    greatest(
        count(distinct family) filter (where {{ condition }} and not is_unplaced_feed),
        count(distinct family) filter (where {{ condition }} and not is_sellers_page)
    )
{%- endmacro %}
