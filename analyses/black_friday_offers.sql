-- What Black Friday did to each offer, against its own lowest price of the month before.
with {{ black_friday_verdicts() }}

select
    rackets.racket_title as racket,
    verdicts.retailer,
    verdicts.sku,
    verdicts.verdict,
    verdicts.lowest_before,
    verdicts.raised_to,
    verdicts.sale_price,
    round(verdicts.percent_change, 1) as percent_change,
    verdicts.days_seen_before,
    verdicts.days_seen_in_sale
from verdicts
inner join {{ ref('rackets') }} as rackets on verdicts.racket_id = rackets.racket_id
order by verdicts.percent_change asc nulls last, racket asc, verdicts.listing_id asc
