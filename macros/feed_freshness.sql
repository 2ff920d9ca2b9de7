{#
The `loaded_at_query` of `raw.runs`. dbt takes one time and one limit for a source, and cannot know
a workspace's feeds when it parses. So this prints a line for each feed, and gives dbt the time of
the least fresh one.
#}
{% macro least_fresh_feed(freshness) -%}
    {%- set feeds = feed_freshness(freshness.warn_after, freshness.error_after) -%}
    {%- for feed in run_query(feeds ~ ' order by retailer') -%}
        {%- do log('Feed ' ~ feed.retailer ~ ': ' ~ feed.report, info=true) -%}
    {%- endfor -%}
    select loaded_at from ({{ feeds }}) order by loaded_at nulls first limit 1
{%- endmacro %}

{# One row per configured feed, as of now. It reads only the record, so it needs no build. #}
{% macro feed_freshness(warn_after, error_after) -%}
    with settings as (
        select * from {{ source('operator', 'feed_settings') }}
        qualify row_number() over (partition by retailer order by settings_id desc) = 1
    ),

    good_runs as (
        select retailer, max(dated_at) as last_good_at
        from ({{ judged_runs() }})
        where is_good
        group by retailer
    ),

    feeds as (
        select
            retailer,
            last_good_at,
            timezone('UTC', current_timestamp) as checked_at,
            {{ silent_at('last_good_at', 'max_silent_days') }} as silent_at,
            -- Moved so that dbt's limit runs out just when the feed's own does.
            silent_at - interval {{ error_after.count }} {{ error_after.period }} as moved_at,
            case
                when silent_at < checked_at then moved_at
                -- A short limit must not make a feed that has just landed seem late.
                when silent_at >= checked_at then least(greatest(moved_at, last_good_at), checked_at)
            end as loaded_at
        from settings
        left join good_runs using (retailer)
        where is_configured
    )

    select
        retailer,
        loaded_at,
        case
            when last_good_at is null then 'never landed.'
            when silent_at < checked_at then 'silent.'
            when loaded_at < checked_at - interval {{ warn_after.count }} {{ warn_after.period }}
                then 'late.'
            else 'fresh.'
        end || coalesce(strftime(last_good_at, ' Its last good run is of %Y-%m-%d %H:%M UTC.'), '')
            as report
    from feeds
{%- endmacro %}
