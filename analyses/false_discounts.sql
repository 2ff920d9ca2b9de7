-- Live offers whose struck-out price the shop never charged, in `min_days` or more of watching.
with charged as (
    select
        listing_id,
        count(*) as days_seen,
        max(price) filter (where not is_price_suspect) as highest_price_charged
    from {{ ref('daily_prices') }}
    group by listing_id
)

select
    rackets.racket_title as racket,
    offers.retailer,
    offers.price,
    offers.list_price as struck_out_price,
    charged.highest_price_charged,
    round(100 * (1 - offers.price / offers.list_price), 1) as claimed_percent_off,
    charged.days_seen
from {{ ref('offers') }} as offers
inner join charged on offers.listing_id = charged.listing_id
inner join {{ ref('rackets') }} as rackets on offers.racket_id = rackets.racket_id
where
    offers.status = 'live'
    and not offers.is_price_suspect
    -- 200 struck out where 199.95 was charged is rounding, not invention.
    and offers.list_price > charged.highest_price_charged * 1.01
    and charged.days_seen >= cast({{ parameter('min_days', 14) }} as integer)
    and {{ in_scope('offers.racket_id', 'offers.retailer') }}
order by claimed_percent_off desc, racket asc, offers.retailer asc
