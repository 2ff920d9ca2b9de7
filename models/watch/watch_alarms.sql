{{ config(alias='alarms') }}

with run as (
    {{ this_watch() }}
),

parts as materialized (
    select * from {{ ref('watch_part_tries') }}
),

part_states as (
    select
        part_key,
        arg_max(input, run_id) as input,
        arg_max(url, run_id) as url,
        arg_max(status, run_id) as status,
        arg_max(detail, run_id) as detail,
        max(run_id) as last_run_id,
        max(read_at) as last_tried_at,
        coalesce(max(read_at) filter (where status = 'read'), min(read_at)) as unread_since
    from parts
    group by part_key
),

-- A file that its index no longer lists is no longer tried, and so stops counting.
silent as (
    select
        part_states.input,
        arg_min(
            format(
                '{} has not loaded since {}. {}',
                part_states.url, cast(part_states.unread_since as date), part_states.detail
            ),
            (-part_states.last_run_id, part_states.unread_since, part_states.url)
        ) as trouble
    from part_states
    cross join run
    where
        part_states.status = 'failed'
        and cast(part_states.unread_since as date)
        <= cast(run.started_at as date) - run.max_silent_days
        and part_states.last_tried_at > run.started_at - to_days(run.max_silent_days)
    group by part_states.input
),

-- A link that was fetched and proved to be a known page, under a new token, is nothing new.
second_addresses as (
    select item_id from {{ source('research', 'watch_outcomes') }}
    where rule = 'seen_before' and age is not null
),

arrivals as (
    select distinct
        items.run_id,
        items.part_key
    from {{ source('research', 'watch_items') }} as items
    anti join second_addresses on items.item_id = second_addresses.item_id
    where items.change in ('new_url', 'new_words')
),

activity as (
    select
        parts.input,
        cast(max(parts.newest_at) as date) as newest_day,
        cast(coalesce(
            max(parts.read_at) filter (where arrivals.run_id is not null), min(parts.read_at)
        ) as date) as last_added_day,
        cast(max(parts.read_at) filter (
            where arrivals.run_id is not null and parts.compared_at is not null
        ) as date) as last_news_day,
        bool_and(parts.status = 'read' and parts.entry_count = 0)
        filter (where parts.run_id = run.run_id) as is_empty
    from parts
    cross join run
    left join arrivals on parts.run_id = arrivals.run_id and parts.part_key = arrivals.part_key
    group by parts.input
),

inputs as (
    select
        inputs.input,
        cast(run.started_at as date) - inputs.max_quiet_days as quiet_since,
        case
            when silent.trouble is not null then silent.trouble || ' Check its url.'
            when activity.is_empty and inputs.format != 'page'
                then 'It loads, but lists nothing. Check its url.'
            when activity.last_added_day < quiet_since
                then format('It has listed nothing new since {}. ', activity.last_added_day)
            when
                activity.newest_day < quiet_since
                and (activity.last_news_day >= quiet_since) is not true
                then format('Its newest entry is dated {}. ', activity.newest_day)
        end as trouble
    from {{ source('research', 'watch_inputs') }} as inputs
    inner join run on inputs.run_id = run.run_id
    inner join activity on inputs.input = activity.input
    left join silent on inputs.input = silent.input
)

select
    input,
    trouble || if(ends_with(trouble, ' '), 'Find where it moved, or raise its max_quiet_days.', '')
        as message
from inputs
where trouble is not null
