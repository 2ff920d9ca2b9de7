with live as (
    select
        racket_id,
        count(*) as live_offers
    from {{ ref('offers') }}
    where status = 'live'
    group by racket_id
),

covered as (
    select
        racket_id,
        count(distinct day) as covered_days
    from {{ ref('daily_prices') }}
    group by racket_id
)

select
    rackets.racket_id,
    coalesce(live.live_offers, 0) as live_offers,
    coalesce(covered.covered_days, 0) as covered_days
from {{ ref('rackets') }} as rackets
left join live on rackets.racket_id = live.racket_id
left join covered on rackets.racket_id = covered.racket_id
