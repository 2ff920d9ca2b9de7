-- It reads the record and no clock, so it is current between builds.
with good_runs as (
    select
        retailer,
        max(dated_at) as last_good_at
    from ({{ judged_runs() }})
    where is_good
    group by retailer
)

select
    feeds.retailer,
    feeds.is_configured,
    good_runs.last_good_at,
    {{ silent_at('good_runs.last_good_at', 'feeds.max_silent_days') }} as silent_at
from {{ ref('stg_feeds') }} as feeds
left join good_runs on feeds.retailer = good_runs.retailer
