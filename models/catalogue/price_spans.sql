-- Spans are counted in runs. Their times would double this table, so `price_history` adds them.
with edges as (
    select
        listing_id,
        price,
        first_run_number,
        lag(last_run_number) over story as run_number_before
    from {{ ref('listing_spans') }}
    window story as (partition by listing_id order by first_run_number)
    -- A span starts where the price moves or the offer returns.
    qualify (run_number_before = first_run_number - 1 and lag(price) over story = price) is not true
),

listings as (
    select * from {{ ref('last_sightings') }}
)

select
    edges.listing_id,
    edges.price,
    edges.first_run_number,
    coalesce(lead(edges.run_number_before) over story, listings.last_run_number) as last_run_number
from edges
inner join listings on edges.listing_id = listings.listing_id
window story as (partition by edges.listing_id order by edges.first_run_number)
union all
-- A price that a sale's dates have brought in, and that no run has seen yet, takes the next number.
select
    listing_id,
    price,
    last_run_number + 1 as first_run_number,
    last_run_number + 1 as last_run_number
from listings
where repriced_at is not null
