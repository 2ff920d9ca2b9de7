with sightings as (
    select
        listing_items.listing_id,
        sightings.run_number,
        sightings.observed_at,
        sightings.price
    from {{ ref('stg_sightings') }} as sightings
    inner join {{ ref('listing_items') }} as listing_items
        on sightings.item_id = listing_items.item_id
),

edges as (
    select
        *,
        lag(run_number) over story as run_number_before,
        lag(price) over story as price_before
    from sightings
    window story as (partition by listing_id order by run_number)
    -- A span starts where the price moves or the offer returns.
    qualify (run_number_before = run_number - 1 and price_before = price) is not true
),

last_runs as (
    select
        listing_id,
        max(last_run_number) as run_number
    from {{ ref('listing_items') }}
    group by listing_id
),

spans as (
    select
        edges.listing_id,
        edges.price,
        edges.price_before,
        edges.observed_at as valid_from,
        edges.run_number as first_run_number,
        coalesce(
            lead(edges.run_number_before) over story, last_runs.run_number
        ) as last_run_number,
        edges.price > edges.price_before * 2 or edges.price * 2 < edges.price_before as is_leap,
        lag(edges.price_before) over story as price_two_before
    from edges
    inner join last_runs on edges.listing_id = last_runs.listing_id
    window story as (partition by edges.listing_id order by edges.run_number)
),

judged as (
    select
        spans.*,
        listings.retailer,
        spans.is_leap and spans.first_run_number = spans.last_run_number as is_unconfirmed_leap
    from spans
    inner join {{ ref('listing_parts') }} as listings on spans.listing_id = listings.listing_id
)

select
    judged.listing_id,
    judged.price,
    judged.valid_from,
    next_run.observed_at as valid_to,
    judged.first_run_number,
    judged.last_run_number,
    -- The way back from a glitch is a leap too, but to a price that was already believed.
    coalesce(judged.is_unconfirmed_leap, false) and (
        lag(judged.is_unconfirmed_leap)
            over (
                partition by judged.listing_id order by judged.first_run_number
            )
        and judged.price between judged.price_two_before / 2 and judged.price_two_before * 2
    ) is not true as is_price_suspect
from judged
left join {{ ref('stg_runs') }} as next_run
    on judged.retailer = next_run.retailer and judged.last_run_number + 1 = next_run.run_number
