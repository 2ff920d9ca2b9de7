{# From rows of (listing_id, other_listing_id), each linked listing with the least id it reaches. #}
{% macro connected_listings(links) -%}
    with recursive both_ways as (
        select listing_id, other_listing_id from {{ links }}
        union
        select other_listing_id, listing_id from {{ links }}
    ),

    reached (listing_id, group_id) as (
        select listing_id, listing_id from both_ways
        union
        select both_ways.other_listing_id, reached.group_id
        from reached
        inner join both_ways using (listing_id)
        where reached.group_id < both_ways.other_listing_id
    )

    select listing_id, min(group_id) as group_id from reached group by listing_id
{%- endmacro %}
