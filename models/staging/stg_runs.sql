{{ config(materialized='quick_table') }}

with formats as (
    select
        retailer,
        arg_max(format, settings_id) = 'awin' as is_dated_by_rows
    from {{ source('operator', 'feed_settings') }}
    group by retailer
),

runs as (
    select * from ({{ judged_runs() }})
    where looked_at <= (select clock.as_of from {{ ref('stg_clock') }} as clock)
),

-- The good runs whose date is before that of an earlier look, each with the newest such look.
gone_back as (
    select
        run_id,
        retailer,
        dated_at,
        sightings_run_id,
        max(struct_pack(dated_at, looked_at, run_id, sightings_run_id))
            over (partition by retailer order by looked_at, run_id) as newest,
        min(looked_at) over (partition by retailer, body_hash) as first_served_at
    from runs
    where is_good
    qualify dated_at < struct_extract(newest, 'dated_at')
),

both_sides as (
    select
        run_id,
        unnest([sightings_run_id, struct_extract(newest, 'sightings_run_id')]) as sightings_run_id,
        unnest([true, false]) as is_own
    from gone_back
),

offers as (
    select
        both_sides.run_id,
        bool_and(both_sides.is_own) as is_added,
        not bool_or(bool_or(both_sides.is_own))
            over (partition by both_sides.run_id, sightings.item_id) as is_dropped
    from both_sides
    inner join {{ source('raw', 'sightings') }} as sightings
        on both_sides.sightings_run_id = sightings.run_id
    group by
        both_sides.run_id, sightings.item_id, sightings.price, sightings.sale_price,
        sightings.shipping, sightings.in_stock, sightings.sale_starts_at,
        sightings.sale_ends_before, sightings.offer_starts_at, sightings.offer_ends_before
),

differences as (
    select
        run_id,
        bool_or(is_added) as adds_offers,
        bool_or(is_dropped) as drops_items
    from offers
    group by run_id
),

-- Such a run is an old file, and keeps its date, unless it shows itself to be the newer look.
newer_looks as (
    select
        gone_back.run_id,
        struct_extract(gone_back.newest, 'dated_at') as observed_at
    from gone_back
    inner join differences on gone_back.run_id = differences.run_id
    left join formats on gone_back.retailer = formats.retailer
    where
        -- It only takes offers away, so it cannot bring back an old price.
        not differences.adds_offers
        -- A date that is the newest row's goes back a little when that row is delisted.
        or (
            formats.is_dated_by_rows
            and differences.drops_items
            and gone_back.first_served_at >= struct_extract(gone_back.newest, 'looked_at')
            and gone_back.dated_at >= struct_extract(gone_back.newest, 'dated_at') - to_days(7)
        )
),

placed as (
    select
        runs.*,
        coalesce(newer_looks.observed_at, runs.dated_at) as observed_at
    from runs
    left join newer_looks on runs.run_id = newer_looks.run_id
)

select
    run_id,
    retailer,
    looked_at,
    observed_at,
    status,
    cause,
    message,
    sightings_run_id,
    item_count,
    is_accepted,
    is_void,
    is_good,
    if(is_good, row_number() over (
        partition by retailer, is_good order by observed_at, looked_at, run_id
    ), null) as run_number
from placed
