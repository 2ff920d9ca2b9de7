{{ config(alias='edition') }}

select
    clock.as_of,
    (
        select count(distinct terms.shop_id)
        from {{ ref('feed_health') }} as feeds
        inner join {{ ref('stg_feeds') }} as terms on feeds.retailer = terms.retailer
        where feeds.is_configured and feeds.last_good_at is not null
    ) as shop_count,
    rules.verdict_days,
    rules.min_covered_days,
    rules.min_change_percent,
    rules.drop_days,
    rules.history_days
from {{ ref('stg_clock') }} as clock
cross join {{ ref('price_rules') }} as rules
