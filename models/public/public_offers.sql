{{ config(alias='offers') }}

with offers as (
    select
        offers.racket_id,
        offers.listing_id,
        offers.retailer_name,
        offers.title,
        offers.url,
        offers.price,
        offers.shipping,
        offers.in_stock,
        offers.last_seen_at,
        case
            when offers.status = 'stale' then 'ended'
            when offers.status = 'unconfirmed' then 'unconfirmed'
            when {{ is_buyable_price('offers') }} then 'buyable'
            when not offers.in_stock then 'sold_out'
            else 'price_in_doubt'
        end as state,
        coalesce(offers.listing_id = best_prices.listing_id, false) as is_best,
        coalesce(list_contains(verdicts.listing_ids, offers.listing_id), false) as is_compared
    from {{ ref('offers') }} as offers
    inner join {{ ref('best_prices') }} as best_prices on offers.racket_id = best_prices.racket_id
    inner join {{ ref('price_verdicts') }} as verdicts on offers.racket_id = verdicts.racket_id
)

-- No struck-out price is public: nobody checks that it was ever charged.
select
    racket_id,
    row_number() over (
        partition by racket_id
        order by
            is_best desc,
            list_position(['buyable', 'price_in_doubt', 'sold_out', 'unconfirmed', 'ended'], state),
            if(state = 'ended', last_seen_at, null) desc,
            -- Adding shipping here would reward a shop for hiding it.
            price asc,
            shipping asc nulls last,
            listing_id asc
    ) as position,
    retailer_name as shop,
    title,
    url,
    price,
    shipping,
    in_stock,
    last_seen_at as seen_at,
    state,
    is_best,
    is_compared
from offers
