{# From rows of (listing_id, other_listing_id), each linked listing with the least id it reaches. #}
{% macro connected_listings(links) -%}
    with recursive both_ways as (
        select listing_id, other_listing_id from {{ links }}
        union
        select other_listing_id, listing_id from {{ links }}
    ),

    -- Keyed, so that a listing holds only the least id so far, and not every id that reaches it.
    {#- sqlfluff cannot parse the key, and sets no dbt_version. #}
    reached (listing_id, group_id) {{ 'using key (listing_id)' if dbt_version is string }} as (
        select distinct listing_id, listing_id from both_ways
        union all
        select both_ways.other_listing_id, min(reached.group_id)
        from reached
        inner join both_ways on reached.listing_id = both_ways.listing_id
        inner join recurring.reached as known on both_ways.other_listing_id = known.listing_id
        where reached.group_id < known.group_id
        group by both_ways.other_listing_id
    )

    select listing_id, group_id from reached
{%- endmacro %}
