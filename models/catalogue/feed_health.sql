with runs as (
    select * from {{ ref('stg_runs') }}
),

last_runs as (
    select * from runs
    qualify row_number() over (partition by retailer order by looked_at desc, run_id desc) = 1
),

good_runs as (
    select
        retailer,
        arg_max(run_id, run_number) as last_good_run_id,
        arg_max(item_count, run_number) as item_count,
        max(observed_at) as last_good_at,
        max(looked_at) as last_answered_at,
        max(observed_at) filter (where status = 'landed') as last_changed_at
    from runs
    where is_good
    group by retailer
),

feeds as (
    select
        retailer,
        coalesce(feeds.retailer_name, retailer) as retailer_name,
        coalesce(feeds.is_configured, false) as is_configured,
        last_runs.looked_at as last_run_at,
        last_runs.status as last_status,
        good_runs.last_good_run_id,
        good_runs.last_good_at,
        good_runs.last_changed_at,
        good_runs.item_count,
        case
            when good_runs.last_good_at is null then 'never_landed'
            when not feeds.is_configured then 'removed'
            when {{ silent_at('good_runs.last_answered_at', 'feeds.max_silent_days') }}
                < clock.as_of then 'silent'
            when {{ silent_at('good_runs.last_good_at', 'feeds.max_silent_days') }}
                < clock.as_of then 'old_date'
            when good_runs.last_changed_at < clock.as_of - to_days(feeds.max_unchanged_days)
                then 'unchanged'
        end as unconfirmed_because
    from {{ ref('stg_feeds') }} as feeds
    full join last_runs using (retailer)
    left join good_runs using (retailer)
    cross join {{ ref('stg_clock') }} as clock
)

select
    *,
    unconfirmed_because is not null as is_unconfirmed
from feeds
