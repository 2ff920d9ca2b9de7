{{ config(alias='screened_pages') }}

with run as (
    select
        run.*,
        limits.*
    from ({{ this_watch() }}) as run
    cross join {{ ref('watch_limits') }} as limits
),

compared as materialized (
    select * from {{ ref('watch_comparisons') }}
),

sites as (
    select
        run_id,
        site,
        count(distinct item_key) filter (where change = 'new_url') as new_count,
        count(distinct item_key) - new_count as redated_count
    from compared
    where memory_rule is null and change != 'new_words'
    group by run_id, site
),

fetches as (
    select
        item_id,
        bool_or(is_read) as is_read,
        count(*) >= (select run.page_tries from run)
        or bool_or(cause in ('robots', 'media_type')) is true as is_given_up,
        max(run_id) as last_run_id
    from {{ source('research', 'watch_pages') }}
    group by item_id
),

candidates as materialized (
    select * exclude (is_open) from compared
    where is_open
),

urls as (
    select distinct url from candidates
    where memory_rule is null
),

registered as (
    {{ registered_urls('urls') }}
)

select
    candidates.* exclude (memory_rule, slug, is_on_topic),
    coalesce(registered.role = 'maker', false) as is_makers,
    sites.new_count,
    sites.redated_count,
    sites.new_count + sites.redated_count >= run.burst_size is true
    and candidates.memory_rule is null
    and candidates.change != 'new_words' as is_in_burst,
    -- Among so many new addresses, a new address is no sign of a new page.
    is_in_burst and (candidates.change = 'new_date' or sites.new_count >= run.burst_size)
        as is_in_crowd,
    coalesce(fetches.is_read or fetches.is_given_up, candidates.change = 'new_words')
        as is_fetched,
    fetches.last_run_id as fetched_run_id,
    case
        when candidates.memory_rule is not null then candidates.memory_rule
        when candidates.change = 'new_words' then null
        when row_number() over same_page > 1 then 'listed_twice'
        -- Its listed dates already show that it is old, so it needs no fetch.
        when
            candidates.change = 'new_url'
            and least(candidates.published_at, candidates.modified_at) < candidates.new_since
            then 'old'
        -- Only a maker can announce a model on a page that we already knew.
        when
            not is_makers and is_in_crowd
            and (candidates.change = 'new_date' or candidates.is_moved)
            then 'part_of_burst'
        when not is_makers and candidates.change = 'new_date' then 'only_redated'
        when
            not is_fetched
            and candidates.listed_at < run.started_at - to_days(run.max_wait_days)
            then 'waited_too_long'
    end as rule
from candidates
cross join run
left join registered on candidates.url = registered.url
left join sites on candidates.run_id = sites.run_id and candidates.site = sites.site
left join fetches on candidates.item_id = fetches.item_id
window same_page as (
    partition by
        candidates.item_key, candidates.memory_rule is null, candidates.change = 'new_words'
    order by
        candidates.change desc, candidates.run_id asc, candidates.title asc nulls last,
        candidates.item_id asc
)
