{{ config(materialized='ephemeral') }}

with run as (
    {{ this_watch() }}
),

twins as (
    select
        item_id,
        list(twin_id order by twin_id) as twin_ids,
        bool_or(is_twin_known) as is_twin_known
    from {{ ref('watch_twins') }}
    group by item_id
),

listed_pages as (
    select
        triage.*,
        named.* exclude (item_id, run_id),
        fetched.final_key,
        fetched.is_read,
        twins.twin_ids,
        twins.is_twin_known is true as is_second_address,
        named.item_id is not null and triage.is_fetched as has_text,
        -- The earliest of its own dates. One in the future is a wrong clock.
        least(
            cast(triage.published_at as date),
            if(fetched.page_date <= cast(run.started_at as date) + 1, fetched.page_date, null)
        ) as stated_date,
        -- A date in a page's path can prove it old, and never new.
        if(
            triage.change = 'new_url' and stated_date is null and has_text, triage.item_key, null
        ) as undated_key,
        {{ path_day('undated_key') }} as path_day,
        {{ path_year('undated_key') }} as path_year,
        coalesce(path_day, {{ path_month_end('undated_key') }}) < triage.new_since
        or (
            path_year <= year(run.started_at) - limits.min_path_years
            -- A year that the page also prints may be a model's.
            and not contains(
                concat(named.headline, ' ', fetched.text), cast(path_year as varchar)
            )
        ) as is_old_by_path,
        coalesce(stated_date, if(is_old_by_path, path_day, null)) as own_date
    from {{ ref('watch_triage') }} as triage
    cross join run
    cross join {{ ref('watch_limits') }} as limits
    left join twins on triage.item_id = twins.item_id
    left join {{ source('research', 'watch_pages') }} as fetched
        on triage.item_id = fetched.item_id and triage.fetched_run_id = fetched.run_id
    left join {{ source('research', 'watch_names') }} as named
        on
            triage.item_id = named.item_id
            and coalesce(triage.fetched_run_id, triage.run_id) = named.run_id
),

-- A burst is false if its links are known pages under new tracking tokens. The share of such links
-- among the pages that were read is assumed for the unread ones too.
sized_pages as (
    select
        listed_pages.*,
        count_if(listed_pages.is_second_address) over burst as known_count,
        count_if(listed_pages.has_text) over burst as read_count,
        known_count > 0
        and (listed_pages.new_count + listed_pages.redated_count) * (1 - known_count / read_count)
        < run.burst_size as is_burst_known
    from listed_pages
    cross join run
    window burst as (partition by listed_pages.run_id, listed_pages.site, listed_pages.is_in_burst)
)

select * replace (is_in_crowd and not is_burst_known as is_in_crowd) from sized_pages
