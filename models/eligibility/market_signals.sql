-- A shop's feeds repeat each other's offers, so only the one with the most counts.
with shops as (
    select
        racket_id,
        count(*) as offer_count
    from {{ ref('offers') }}
    where status = 'live'
    group by racket_id, shop_id, retailer
    qualify row_number() over (partition by racket_id, shop_id order by count(*) desc) = 1
),

live as (
    select
        racket_id,
        cast(sum(offer_count) as bigint) as live_offers
    from shops
    group by racket_id
),

-- Each span counts only for the days that no span before it has reached.
spans as (
    select
        racket_id,
        last_day - greatest(first_day - 1, max(last_day) over earlier) as new_days
    from {{ ref('offer_spans') }}
    window earlier as (
        partition by racket_id order by first_day rows between unbounded preceding and 1 preceding
    )
),

covered as (
    select
        racket_id,
        cast(sum(greatest(new_days, 0)) as bigint) as covered_days
    from spans
    group by racket_id
)

select
    rackets.racket_id,
    coalesce(live.live_offers, 0) as live_offers,
    coalesce(covered.covered_days, 0) as covered_days
from {{ ref('rackets') }} as rackets
left join live on rackets.racket_id = live.racket_id
left join covered on rackets.racket_id = covered.racket_id
