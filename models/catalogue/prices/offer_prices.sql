with offers as (
    select
        *,
        -- Order matters: an offer reports its first fault.
        case
            when status = 'stale' then 'ended'
            when is_contradicted then 'contradicted'
            when status = 'unconfirmed' then 'unconfirmed'
            when is_withdrawn then 'withdrawn'
            when in_stock = false then 'sold_out'
            when doubt is not null then 'price_in_doubt'
        end as fault,
        -- These two are shown only where there is nothing better to show.
        case
            when is_stock_unread and url is null then 3
            when is_stock_unread then 2
            when url is null then 1
            else 0
        end as weakness
    from {{ ref('listing_states') }}
    where racket_id is not null
),

judged as (
    select
        *,
        case
            when fault is not null then fault
            when weakness > min(weakness) filter (where fault is null) over (partition by racket_id)
                then if(url is null, 'no_link', 'stock_unread')
        end as reason
    from offers
),

-- The cheapest offer that states its shipping, and the cheapest that does not.
finalists as (
    select * from judged
    where reason is null
    qualify row_number() over (
            partition by racket_id, shipping is null
            order by price + coalesce(shipping, 0) asc, in_stock desc nulls last, listing_id asc
        ) = 1
),

-- Between those two only the prices compare. Counting unstated shipping as free would reward a
-- shop for hiding it.
best as (
    select listing_id from finalists
    qualify row_number() over (partition by racket_id order by price, shipping is null) = 1
)

select
    listing_id,
    racket_id,
    retailer,
    retailer_name,
    title,
    url,
    price,
    shipping,
    in_stock,
    last_seen_at,
    reason is null as is_counted,
    reason,
    doubt,
    fault is null as is_on_sale,
    best.listing_id is not null as is_best,
    shop_id,
    first_value(retailer_name) over shop as shop_name,
    retailer = first_value(retailer) over shop as is_shops_first_feed
from judged
left join best using (listing_id)
-- Of a shop's feeds, the one with its best offer for a racket stands for it on that page.
window shop as (
    partition by racket_id, shop_id
    order by
        is_best desc, reason is not null, fault is not null, fault in ('ended', 'withdrawn'),
        price asc, in_stock desc nulls last, shipping asc nulls last, listing_id asc
)
