{{ config(materialized='ephemeral') }}

with run as (
    {{ this_watch() }}
),

items as (
    select * from {{ source('research', 'watch_items') }}
),

outcomes as (
    select * from {{ source('research', 'watch_outcomes') }}
),

pages as (
    select * from {{ ref('watch_dated_pages') }}
),

-- A rebuilt site often dates every page today, so a burst of recent dates is doubted. The burst's
-- pages that were read on earlier mornings count too.
crowd_dates as (
    select
        run_id,
        site,
        own_date >= new_since as is_recent,
        is_fetched
    from pages
    where is_in_crowd and change = 'new_url' and rule is null
    union all
    select
        items.run_id,
        {{ site_of('items.item_key') }} as site,
        outcomes.age in ('new', 'doubtful') as is_recent,
        true as is_fetched
    from outcomes
    inner join items on outcomes.item_id = items.item_id
    where items.change = 'new_url' and outcomes.age is not null
),

crowds as (
    select
        crowd_dates.run_id,
        crowd_dates.site,
        count_if(crowd_dates.is_fetched and crowd_dates.is_recent is true) as recent_count,
        2 * recent_count > count_if(crowd_dates.is_fetched)
        and recent_count + count_if(not crowd_dates.is_fetched) >= any_value(run.burst_size)
            as has_reset_dates
    from crowd_dates
    cross join run
    group by crowd_dates.run_id, crowd_dates.site
)

select
    pages.*,
    pages.change = 'new_url' and not pages.is_moved and not pages.is_second_address
        as is_new_to_us,
    case
        when not pages.has_text then null
        when pages.own_date < pages.new_since or pages.is_old_by_path then 'old'
        when pages.change != 'new_url' or pages.is_second_address then 'known'
        when pages.own_date is null then 'undated'
        when pages.is_in_crowd and (crowds.has_reset_dates or pages.is_moved) then 'doubtful'
        else 'new'
    end as age
from pages
left join crowds on pages.run_id = crowds.run_id and pages.site = crowds.site
