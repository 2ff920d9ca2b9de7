{{ config(materialized='quick_view') }}

-- Each offer is held against its own last believed price, so a new offer is not a move.
with repriced_today as (
    select
        history.listing_id,
        arg_max(history.price, history.valid_from) filter (
            where history.valid_from < cast(clock.as_of as date) and not history.is_price_suspect
        ) as previous_price
    from {{ ref('price_history') }} as history
    cross join {{ ref('stg_clock') }} as clock
    group by history.listing_id
    having bool_or(history.valid_from >= cast(clock.as_of as date))
)

select
    offers.listing_id,
    offers.racket_id,
    rackets.racket_title,
    offers.retailer,
    offers.price,
    repriced_today.previous_price,
    offers.in_stock,
    case
        when offers.is_price_suspect then 'doubted'
        when offers.price < repriced_today.previous_price then 'down'
        else 'up'
    end as move
from repriced_today
inner join {{ ref('offers') }} as offers on repriced_today.listing_id = offers.listing_id
inner join {{ ref('rackets') }} as rackets on offers.racket_id = rackets.racket_id
where offers.status = 'live' and offers.price != repriced_today.previous_price
