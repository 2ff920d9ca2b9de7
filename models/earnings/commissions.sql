select
    source,
    transaction_id,
    part,
    sold_at,
    racket_id,
    retailer,
    advertiser,
    currency,
    status in ('approved', 'pending') and not is_refund as is_sale,
    if(status = 'approved', commission, 0) as approved,
    if(status = 'pending', commission, 0) as pending,
    if(status = 'declined', commission, 0) as declined,
    if(status = 'unknown', commission, 0) as unknown
from {{ ref('transactions') }}
