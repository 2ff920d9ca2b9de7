-- Every price model reads these spans, and not the sightings, which are many times as many.
with runs as (
    select
        run_id,
        retailer,
        run_number,
        observed_at,
        cast(observed_at as date) as day,
        -- Each day takes the prices of its last good run.
        (lead(day) over in_order is distinct from day) as speaks_for_day,
        -- This rises by more than one wherever a day has no good run.
        run_number + (day - date '1970-01-01')
        - dense_rank() over (partition by retailer order by day) as step
    from {{ ref('stg_runs') }}
    where is_good
    window in_order as (partition by retailer order by run_number)
),

terms as (
    select
        sightings.item_id,
        sightings.price,
        sightings.list_price,
        sightings.shipping,
        sightings.in_stock,
        list_sort(list(cast(runs.step as integer))) as steps
    from {{ ref('stg_sightings') }} as sightings
    inner join runs on sightings.run_id = runs.run_id
    where sightings.is_remembered is not true
    group by all
),

spans as (
    select
        * exclude (steps),
        {{ joined_spans('steps', 'steps', 'step') }}  -- noqa
    from terms
)

select
    listing_items.listing_id,
    hash(items.model_words) as name_hash,
    spans.price,
    spans.list_price,
    spans.shipping,
    spans.in_stock,
    first_run.run_number as first_run_number,
    last_run.run_number as last_run_number,
    first_run.day as first_day,
    -- Before `first_day` if the span began and ended between one day's runs.
    if(last_run.speaks_for_day, last_run.day, last_run.day - 1) as last_day
from spans
inner join {{ ref('listing_items') }} as listing_items on spans.item_id = listing_items.item_id
inner join {{ ref('item_parts') }} as items on spans.item_id = items.item_id
inner join runs as first_run
    on items.retailer = first_run.retailer and spans.first_step = first_run.step
inner join runs as last_run
    on items.retailer = last_run.retailer and spans.last_step = last_run.step
