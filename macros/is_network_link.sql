{# Whether a URL is an affiliate network's, where a visit counts as a click. #}
{% macro is_network_link(url) -%}
    (
        exists (
            select 1 from {{ ref('link_networks') }} as networks
            where ends_with(
                    '.' || regexp_extract(lower({{ url }}), '//(?:[^/?#]*@)?([^/?#:]*[^/?#:.])', 1),
                    '.' || networks.host
                )
        )
        -- TradeTracker also counts clicks on a shop's own host.
        or regexp_matches({{ url }}, '[?&]tt=\d+_\d+_\d+')
    )
{%- endmacro %}
