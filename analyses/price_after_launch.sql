-- How prices fall in the weeks after a racket first appears. Each offer is held against itself.
with feeds as (
    select
        retailer,
        min(observed_at) as first_run_at
    from {{ ref('stg_runs') }}
    where is_good
    group by retailer
),

-- A racket that came with a feed's first run is new to us, and may be old to the market.
launches as (
    select
        offers.racket_id,
        cast(min(offers.first_seen_at) as date) as launch_day
    from {{ ref('offers') }} as offers
    inner join feeds on offers.retailer = feeds.retailer
    group by offers.racket_id
    having
        min(offers.first_seen_at) is distinct from min(offers.first_seen_at) filter (
            where offers.first_seen_at = feeds.first_run_at
        )
),

launch_offers as (
    select
        prices.racket_id,
        prices.listing_id,
        (prices.day - launches.launch_day) // 7 as week,
        prices.price / first_value(prices.price) over offer as share_of_first_price
    from {{ ref('daily_prices') }} as prices
    inner join launches on prices.racket_id = launches.racket_id
    where
        prices.is_buyable
        and {{ in_scope('prices.racket_id', 'prices.retailer', 'launches.launch_day') }}
    window offer as (partition by prices.listing_id order by prices.day)
    qualify first_value(prices.day) over offer < launches.launch_day + 7
)

select
    week as weeks_after_launch,
    count(distinct racket_id) as rackets,
    count(distinct listing_id) as offers,
    round(100 * median(share_of_first_price), 1) as median_percent_of_first_price
from launch_offers
group by week
order by week
