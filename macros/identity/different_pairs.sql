{# The listings that the operator said are not the same, each pair both ways round. #}
{% macro different_pairs() -%}
    select distinct
        unnest([listing_id, other_listing_id]) as listing_id,
        unnest([other_listing_id, listing_id]) as other_listing_id
    from {{ ref('different_listings') }}
{%- endmacro %}
