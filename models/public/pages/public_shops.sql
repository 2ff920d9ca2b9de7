{{ config(alias='shops', materialized='quick_table') }}

with offers as (
    select * from {{ ref('offer_prices') }}
),

best as (
    select * from {{ ref('best_prices') }}
),

-- Only these settings are public. A feed's address and its link template are not.
feeds as (
    select
        settings.shop_id,
        settings.retailer,
        health.retailer_name,
        health.last_good_at,
        health.is_unconfirmed,
        settings.shipping_cost,
        settings.free_shipping_from,
        list_filter(
            coalesce(settings.vouchers, []),
            lambda voucher: (
                cast(clock.as_of as date) between voucher.first_day and voucher.last_day
            ) is not false
        ) as vouchers
    from {{ ref('stg_feeds') }} as settings
    inner join {{ ref('feed_health') }} as health on settings.retailer = health.retailer
    cross join {{ ref('stg_clock') }} as clock
    where settings.is_configured and health.last_good_at is not null
),

shops as (
    select
        shop_id,
        {{ slug('shop_id', 'shop') }} as slug,
        arg_min(retailer_name, (lower(retailer) != shop_id, len(retailer_name), retailer)) as name,
        max(last_good_at) as seen_at,
        bool_and(is_unconfirmed) as is_unconfirmed,
        list(
            {
                'retailer': retailer,
                'name': retailer_name,
                'own_path': 'shops/' || {{ slug('retailer', 'shop') }} || '/',
                'seen_at': last_good_at,
                'is_unconfirmed': is_unconfirmed,
                'shipping_cost': shipping_cost,
                'free_shipping_from': free_shipping_from,
                'vouchers': vouchers
            }
            order by retailer
        ) as feeds
    from feeds
    where shop_id in (select offers.shop_id from offers)
    group by shop_id
),

shelves as (
    select
        offers.shop_id,
        offers.racket_id,
        best.shop_count,
        best.shop_count > 1 as is_shared,
        min(offers.price) as price,
        arg_min_null(offers.shipping, (offers.price, offers.listing_id)) as shipping,
        -- The best of equal offers is arbitrary, so a tie counts as no shop's win.
        bool_or(
            offers.is_counted and offers.price = best.price
            and offers.shipping is not distinct from best.shipping
        ) as has_best_price
    from offers
    inner join best on offers.racket_id = best.racket_id
    where offers.is_on_sale
    group by all
),

shown as (
    select
        shelves.*,
        case
            when not shelves.is_shared then 'alone'
            when shelves.has_best_price then 'best'
            else 'dearer'
        end as part,
        row_number() over (
            partition by shelves.shop_id, part
            order by
                audiences.audience = 'children' asc, shelves.shop_count desc, shelves.price asc,
                shelves.racket_id asc
        ) <= rules.most_shop_cards and audiences.audience != 'children' as is_shown
    from shelves
    inner join {{ ref('racket_audiences') }} as audiences on shelves.racket_id = audiences.racket_id
    cross join {{ ref('page_rules') }} as rules
),

figures as (
    select
        shop_id,
        count(*) as racket_count,
        count(*) filter (where is_shared) as shared_count,
        count(*) filter (where part = 'best') as best_count,
        min(price) as lowest_price,
        max(price) as highest_price,
        count(shipping) as shipping_count,
        min(shipping) as lowest_shipping,
        max(shipping) as highest_shipping,
        list(racket_id order by racket_id) as racket_ids,
        list(
            { 'racket_id': racket_id, 'part': part, 'price': price }
            order by shop_count desc, price asc, racket_id asc
        ) filter (where is_shown) as cards
    from shown
    group by shop_id
)

select
    'shops/' || shops.slug || if(
        row_number() over (partition by shops.slug order by shops.shop_id) = 1,
        '', '-' || left(md5(shops.shop_id), 8)
    ) || '/' as path,
    shops.name,
    shops.seen_at,
    shops.is_unconfirmed,
    shops.feeds,
    coalesce(figures.racket_count, 0) as racket_count,
    figures.shared_count,
    figures.best_count,
    figures.lowest_price,
    figures.highest_price,
    figures.shipping_count,
    figures.lowest_shipping,
    figures.highest_shipping,
    coalesce(figures.racket_ids, []) as racket_ids,
    coalesce(figures.cards, []) as cards
from shops
left join figures on shops.shop_id = figures.shop_id
