-- What each racket earned from the sales made from `since` to `until`, in each currency.
select
    coalesce(rackets.racket_title, '(unassigned)') as racket,
    sold.currency,
    count(distinct [sold.source, sold.transaction_id]) filter (where sold.is_sale) as sales,
    sum(sold.approved) as approved,
    sum(sold.pending) as pending,
    sum(sold.declined) as declined,
    sum(sold.unknown) as unknown,
    sold.racket_id
from {{ ref('commissions') }} as sold
left join {{ ref('rackets') }} as rackets on sold.racket_id = rackets.racket_id
where {{ in_scope('sold.racket_id', 'sold.retailer', 'sold.sold_at') }}
group by sold.racket_id, rackets.racket_title, sold.currency
order by sold.currency asc, sum(sold.approved + sold.pending) desc, racket asc, sold.racket_id asc
