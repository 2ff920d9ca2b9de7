-- Which shop was most often cheapest in the last `days`, before shipping, where it had a rival.
-- A group of feeds is one shop, under the group's name.
with shop_prices as (
    select
        prices.day,
        prices.racket_id,
        prices.shop_id as retailer,
        min(prices.price) as price
    from {{ ref('daily_prices') }} as prices
    where
        prices.is_buyable
        and {{ in_scope('prices.racket_id', day='prices.day', days=parameter('days', 90)) }}
    group by prices.day, prices.racket_id, prices.shop_id
),

-- A contest is one racket on one day. Shops that tie all win it.
contests as (
    select
        *,
        min(price) over contest as best_price
    from shop_prices
    window contest as (partition by day, racket_id)
    qualify count(*) over contest > 1
)

select
    retailer,
    count(distinct racket_id) as rackets,
    count(distinct day) as days,
    count(*) as contests,
    count(*) filter (where price = best_price) as wins,
    round(100 * wins / count(*), 1) as win_percent,
    round(100 * median(price / best_price - 1), 1) as median_percent_over_best
from contests
-- A shop is chosen only now, so that its rivals stay in each contest.
where retailer in (
        select feeds.shop_id from {{ ref('stg_feeds') }} as feeds
        where {{ in_scope(retailer='feeds.retailer') }}
    )
group by retailer
order by win_percent desc, retailer asc
