{#
An aggregate over the rows of `claims` that meet `condition`: how many families are surely
different. A feed whose site is not in the registry may be any seller's, so it is not counted
beside sellers' pages.
#}
{% macro voices(claims, condition='true') -%}
    coalesce(greatest(
        list_unique(
            list({{ claims }}.family) filter (where {{ condition }} and not {{ claims }}.is_unplaced_feed)
        ),
        list_unique(
            list({{ claims }}.family) filter (where {{ condition }} and not {{ claims }}.is_sellers_page)
        )
    ), 0)
{%- endmacro %}
