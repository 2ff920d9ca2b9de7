-- Spans are counted in runs. Their times would double this table, so `price_history` adds them.
with edges as (
    select
        listing_id,
        price,
        first_run_number,
        lag(last_run_number) over story as run_number_before,
        lag(price) over story as price_before
    from {{ ref('listing_spans') }}
    window story as (partition by listing_id order by first_run_number)
    -- A span starts where the price moves or the offer returns.
    qualify (run_number_before = first_run_number - 1 and price_before = price) is not true
),

listings as (
    select
        listing_id,
        max(last_run_number) as last_run_number
    from {{ ref('listing_items') }}
    group by listing_id
),

neighboured as (
    select
        *,
        lead(run_number_before) over story as ended_run_number,
        lag(price_before) over story as price_two_before,
        lag(first_run_number) over story = run_number_before as follows_single_run
    from edges
    window story as (partition by listing_id order by first_run_number)
),

spans as (
    select
        neighboured.*,
        coalesce(neighboured.ended_run_number, listings.last_run_number) as last_run_number
    from neighboured
    inner join listings on neighboured.listing_id = listings.listing_id
)

select
    listing_id,
    price,
    first_run_number,
    last_run_number,
    (
        first_run_number = last_run_number
        and {{ is_leap('price', 'price_before') }}
    ) is true
    -- The way back from a glitch is a leap too, but to a price that was already believed.
    and (
        follows_single_run
        and {{ is_leap('price_before', 'price_two_before') }}
        and not {{ is_leap('price', 'price_two_before') }}
    ) is not true as is_price_suspect
from spans
