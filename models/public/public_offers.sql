{{ config(alias='offers') }}

with vouchers as (
    select
        listing_id,
        list(
            { 'code': code, 'text': text, 'last_day': last_day, 'min_spend': min_spend }
            order by last_day, code, text
        ) as vouchers
    from {{ ref('offer_vouchers') }}
    group by listing_id
),

offers as (
    select
        offers.*,
        links.link,
        coalesce(vouchers.vouchers, []) as vouchers,
        case
            when offers.is_counted then 'buyable'
            when offers.reason = 'withdrawn' then 'ended'
            when offers.reason = 'contradicted' then 'unconfirmed'
            else offers.reason
        end as state,
        coalesce(list_contains(verdicts.listing_ids, offers.listing_id), false) as is_compared
    from {{ ref('offer_prices') }} as offers
    inner join {{ ref('price_verdicts') }} as verdicts on offers.racket_id = verdicts.racket_id
    left join {{ ref('offer_links') }} as links on offers.listing_id = links.listing_id
    left join vouchers on offers.listing_id = vouchers.listing_id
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
    link as url,
    price,
    shipping,
    in_stock,
    last_seen_at as seen_at,
    state,
    is_best,
    is_compared,
    doubt is not null as is_price_suspect,
    coalesce(doubt = 'slip', false) as is_slip,
    retailer,
    if(is_shops_first_feed, null, shop_name) as listed_under,
    vouchers
from offers
