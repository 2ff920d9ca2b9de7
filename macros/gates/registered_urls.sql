{# From rows of distinct (url), each URL's host and what the registry says of it, if anything. #}
{% macro registered_urls(urls, publishers=none) -%}
    {%- set readers_area = 'forums?|foros?|community|comunidad|marketplace|users?|members?' -%}
    with addresses as (
        select
            url,
            regexp_extract(lower(url), '^https?://(?:www\.)?([^/?#:]*[^/?#:.])', 1) as host,
            regexp_extract(url, '^[^/]*//[^/?#]*([^?#]*)', 1) as path
        from {{ urls }}
    )

    select
        addresses.url,
        addresses.host,
        {{ page_address('addresses.url') }} as address,
        publishers.publisher,
        publishers.family,
        publishers.brands,
        case
            when regexp_matches(
                lower('/' || addresses.host || addresses.path), '/({{ readers_area }})([./]|$)'
            ) then 'other'
            -- A server may decode these, and so step out of the prefix.
            when publishers.path_prefix != '' and regexp_matches(lower(addresses.path), '%2e|%2f')
                then 'other'
            else publishers.role
        end as role
    from addresses
    left join {{ publishers or ref('publishers') }} as publishers
        on
            {{ is_on_site('addresses.host', 'publishers.host') }}
            and starts_with(addresses.path || '/', publishers.path_prefix || '/')
    qualify row_number() over (
        partition by addresses.url
        order by len(publishers.host) desc, len(publishers.path_prefix) desc
    ) = 1
{%- endmacro %}
