{# Whether a URL is an affiliate network's, where a visit counts as a click. #}
{% macro is_network_link(url) -%}
    {%- set host -%}
        regexp_extract(lower({{ url }}), '//(?:[^/?#]*@)?([^/?#:]*[^/?#:.])', 1)
    {%- endset -%}
    (
        exists (
            select 1 from {{ ref('link_networks') }} as networks
            where {{ is_on_site(host, 'networks.host') }}
        )
        -- TradeTracker also counts clicks on a shop's own host.
        or regexp_matches({{ url }}, '[?&]tt=\d+_\d+_\d+')
    )
{%- endmacro %}
