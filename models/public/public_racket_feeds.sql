{{ config(alias='racket_feeds') }}

-- A feed reader keeps an entry as it first read it, so each has the figures of its own day.
with current_drops as (
    select
        racket_id,
        max(day) as latest_day,
        list(
            {
                'day': day,
                'shop': retailer_name,
                'price': price,
                'previous_price': previous_price,
                'percent': percent,
                'added_shipping': added_shipping
            }
            order by day desc
        ) as drops
    from {{ ref('price_drops') }}
    where is_current
    group by racket_id
)

select
    rackets.racket_id,
    coalesce(current_drops.latest_day, cast(rackets.first_seen_at as date)) as updated_day,
    coalesce(current_drops.drops, []) as drops
from {{ ref('rackets') }} as rackets
left join current_drops on rackets.racket_id = current_drops.racket_id
