with named as (
    select
        source,
        advertiser,
        advertiser_id,
        {{ plain_name('advertiser') }} as name,
        max(import_id) filter (where chosen_retailer is not null) as chosen_in,
        arg_max(chosen_retailer, import_id) as chosen_retailer
    from {{ ref('statements') }}
    where coalesce(advertiser, advertiser_id) is not null
    group by source, advertiser, advertiser_id
),

-- The operator's latest choice holds for every export. An advertiser's id outranks its name.
chosen as (
    select
        named.source,
        named.advertiser,
        named.advertiser_id,
        named.name,
        arg_max(choices.chosen_retailer, choices.chosen_in) as retailer
    from named
    left join named as choices
        on named.source = choices.source
            and coalesce(named.advertiser_id = choices.advertiser_id, named.name = choices.name)
    group by named.source, named.advertiser, named.advertiser_id, named.name
),

feeds as (
    select
        retailer,
        shop_id,
        {{ plain_name('retailer') }} as plain_key,
        {{ plain_name('retailer_name') }} as plain_name
    from {{ ref('stg_feeds') }}
),

matched as (
    select
        chosen.* exclude (retailer),
        chosen.retailer as chosen_retailer,
        count(distinct feeds.shop_id) as shop_count,
        first(
            feeds.retailer order by feeds.plain_key != chosen.name, feeds.retailer
        ) as named_retailer
    from chosen
    left join feeds on chosen.name in (feeds.plain_key, feeds.plain_name)
    group by chosen.source, chosen.advertiser, chosen.advertiser_id, chosen.name, chosen.retailer
)

select
    source,
    advertiser,
    advertiser_id,
    coalesce(chosen_retailer, if(shop_count = 1, named_retailer, null)) as retailer,
    case
        when retailer is not null then null
        when shop_count > 1 then 'ambiguous_advertiser'
        else 'unknown_advertiser'
    end as fault
from matched
