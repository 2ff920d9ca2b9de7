{{ config(materialized='quick_table') }}

with grouped_feeds as (
    select
        retailer,
        shop_id
    from {{ ref('stg_feeds') }}
    qualify count(*) over (partition by shop_id) > 1
),

links as (
    select distinct
        feeds.shop_id,
        {{ shop_link('offers.url') }} as url
    from grouped_feeds as feeds
    left join {{ ref('offers') }} as offers on feeds.retailer = offers.retailer
),

urls as (
    select distinct url from links
    where not {{ is_network_link('links.url') }}
),

registered as (
    {{ registered_urls('urls') }}
),

sites as (
    select
        links.shop_id,
        registered.family is null as is_unregistered,
        coalesce(registered.family, nullif(registered.host, '')) as family
    from links
    left join registered on links.url = registered.url
)

select
    shop_id,
    coalesce(list(distinct family order by family) filter (where family is not null), [])
        as families,
    coalesce(arg_min(family, (is_unregistered, family)), shop_id) as voice
from sites
group by shop_id
