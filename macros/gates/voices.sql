{#
An aggregate: how many families are surely different. A feed whose site is not in the registry may
be any seller's, so it is not counted beside their pages.
#}
{% macro voices(condition='true') -%}
    coalesce(greatest(
        list_unique(list(family) filter (where {{ condition }} and not is_unplaced_feed)),
        list_unique(list(family) filter (where {{ condition }} and not is_sellers_page))
    ), 0)
{%- endmacro %}
