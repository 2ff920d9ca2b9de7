{# Whether a host is a listed site or one of its subdomains. #}
{% macro is_on_site(host, site) -%}
    ends_with('.' || {{ host }}, '.' || {{ site }})
{%- endmacro %}
