-- What each shop earned from the sales made from `since` to `until`, in each currency.
select
    coalesce(feeds.shop_id, sold.retailer, '(unassigned)') as shop,
    sold.currency,
    count(distinct [sold.source, sold.transaction_id]) filter (where sold.is_sale) as sales,
    sum(sold.approved) as approved,
    sum(sold.pending) as pending,
    sum(sold.declined) as declined,
    sum(sold.unknown) as unknown,
    if(sold.retailer is null, sold.advertiser, null) as unassigned_advertiser
from {{ ref('commissions') }} as sold
left join {{ ref('stg_feeds') }} as feeds on sold.retailer = feeds.retailer
where {{ in_scope('sold.racket_id', 'sold.retailer', 'sold.sold_at') }}
group by shop, unassigned_advertiser, sold.currency
order by
    sold.currency asc, sum(sold.approved + sold.pending) desc, shop asc, unassigned_advertiser asc
