with offers as (
    select
        offers.listing_id,
        offers.racket_id,
        offers.retailer,
        offers.sku,
        split_part(addresses.path, '/', 2) as slug,
        if(regexp_matches(offers.url, '^(?i)https?://[^\s/?#\\]+([/?#]|$)'), offers.url, null)
            as url,
        feeds.link_template as template
    from {{ ref('offers') }} as offers
    left join {{ ref('stg_feeds') }} as feeds on offers.retailer = feeds.retailer
    left join {{ ref('page_addresses') }} as addresses
        on offers.racket_id = addresses.racket_id
            and addresses.kind = 'racket'
            and addresses.state = 'page'
),

-- Encoding leaves no brace in a value, so a value is never taken for a placeholder.
filled as (
    select
        *,
        regexp_replace(template, '^\{url\}[?&]?', '') as blank,
        replace(
            replace(
                replace(replace(blank, '{url}', url_encode(url)), '{racket}', url_encode(slug)),
                '{sku}', url_encode(sku)
            ),
            '{shop}', url_encode(retailer)
        ) as written,
        split_part(url, '#', 1) as before_fragment,
        case
            when not contains(before_fragment, '?') then '?'
            when regexp_matches(before_fragment, '^[^?]*\?$|&$') then ''
            else '&'
        end as joint
    from offers
)

select
    listing_id,
    racket_id,
    retailer,
    case
        when template is null or template = '{url}' then url
        when starts_with(template, '{url}')
            then before_fragment || joint || written || substr(url, length(before_fragment) + 1)
        else written
    end as link,
    url is not null and (template is not null or {{ is_network_link('filled.url') }}) as is_tracked
from filled
