with offers as (
    select
        offers.*,
        offers.status = 'live' and {{ is_buyable_price('offers') }} as is_buyable
    from {{ ref('offers') }} as offers
),

-- The cheapest offer that states its shipping, and the cheapest that does not.
finalists as (
    select * from offers
    where is_buyable
    qualify row_number() over (
            partition by racket_id, shipping is null
            order by price + coalesce(shipping, 0) asc, in_stock desc nulls last, listing_id asc
        ) = 1
),

-- Between those two only the prices compare. Counting unstated shipping as free would reward a
-- shop for hiding it.
best as (
    select * from finalists
    qualify row_number() over (partition by racket_id order by price, shipping is null) = 1
),

markets as (
    select
        racket_id,
        count(distinct retailer) filter (where is_buyable) as shop_count,
        case
            when shop_count > 1 then 'several_shops'
            when shop_count = 1 then 'one_shop'
            when bool_or(status = 'live' and in_stock is not false) then 'price_in_doubt'
            -- A shop that we cannot see may have it, so it is not known to be sold out.
            when bool_or(status = 'unconfirmed') then 'unconfirmed'
            when bool_or(status = 'live') then 'sold_out'
            else 'ended'
        end as availability
    from offers
    group by racket_id
)

select
    markets.racket_id,
    markets.availability,
    markets.shop_count,
    best.listing_id,
    best.retailer,
    best.retailer_name,
    best.price,
    best.shipping,
    best.in_stock,
    best.last_seen_at as seen_at
from markets
left join best on markets.racket_id = best.racket_id
