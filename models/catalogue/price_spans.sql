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
        listing_items.listing_id,
        parts.retailer,
        max(listing_items.last_run_number) as last_run_number
    from {{ ref('listing_items') }} as listing_items
    inner join {{ ref('listing_parts') }} as parts on listing_items.listing_id = parts.listing_id
    group by all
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
        listings.retailer,
        coalesce(neighboured.ended_run_number, listings.last_run_number) as last_run_number
    from neighboured
    inner join listings on neighboured.listing_id = listings.listing_id
)

select
    spans.listing_id,
    spans.price,
    first_run.observed_at as valid_from,
    next_run.observed_at as valid_to,
    spans.first_run_number,
    spans.last_run_number,
    (
        spans.first_run_number = spans.last_run_number
        and {{ is_leap('spans.price', 'spans.price_before') }}
    ) is true
    -- The way back from a glitch is a leap too, but to a price that was already believed.
    and (
        spans.follows_single_run
        and {{ is_leap('spans.price_before', 'spans.price_two_before') }}
        and not {{ is_leap('spans.price', 'spans.price_two_before') }}
    ) is not true as is_price_suspect
from spans
inner join {{ ref('stg_runs') }} as first_run
    on spans.retailer = first_run.retailer and spans.first_run_number = first_run.run_number
left join {{ ref('stg_runs') }} as next_run
    on spans.retailer = next_run.retailer and spans.last_run_number + 1 = next_run.run_number
