{{ config(materialized='quick_view') }}

select
    offers.listing_id,
    offers.racket_id,
    offers.retailer,
    offers.price,
    offers.doubt,
    doubts.past_price,
    doubts.first_day as since_day,
    (offers.price < best_prices.price) is not false as would_be_best
from {{ ref('offer_prices') }} as offers
inner join {{ ref('price_doubts') }} as doubts
    on offers.listing_id = doubts.listing_id and doubts.is_latest
inner join {{ ref('best_prices') }} as best_prices on offers.racket_id = best_prices.racket_id
where offers.reason = 'price_in_doubt' and offers.doubt != 'slip'
