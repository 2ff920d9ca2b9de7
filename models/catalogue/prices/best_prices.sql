with offers as (
    select * from {{ ref('offer_prices') }}
),

markets as (
    select
        racket_id,
        count(distinct shop_id) filter (where is_on_sale) as shop_count,
        case
            when shop_count > 1 then 'several_shops'
            when shop_count = 1 then 'one_shop'
            when bool_or(reason = 'price_in_doubt') then 'price_in_doubt'
            -- A shop whose feed is unconfirmed may have it in stock, so it is not known to be sold
            -- out.
            when bool_or(reason in ('unconfirmed', 'contradicted')) then 'unconfirmed'
            when bool_or(reason = 'sold_out') then 'sold_out'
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
left join offers as best on markets.racket_id = best.racket_id and best.is_best
