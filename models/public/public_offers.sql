{{ config(alias='offers') }}

with offers as (
    select
        offers.*,
        case
            when offers.is_counted then 'buyable'
            when offers.reason = 'withdrawn' then 'ended'
            when offers.reason = 'contradicted' then 'unconfirmed'
            else offers.reason
        end as state,
        coalesce(list_contains(verdicts.listing_ids, offers.listing_id), false) as is_compared
    from {{ ref('offer_prices') }} as offers
    inner join {{ ref('price_verdicts') }} as verdicts on offers.racket_id = verdicts.racket_id
)

-- No struck-out price is public: nobody checks that it was ever charged.
select
    racket_id,
    row_number() over (
        partition by racket_id
        order by
            is_best desc,
            list_position([
                'buyable', 'no_link', 'stock_unread', 'price_in_doubt', 'sold_out', 'unconfirmed',
                'ended'
            ], state),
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
    is_compared,
    doubt is not null as is_price_suspect,
    coalesce(doubt = 'slip', false) as is_slip
from offers
