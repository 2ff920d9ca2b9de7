{{ config(alias='triage') }}

with run as (
    select
        run.*,
        limits.*
    from ({{ this_watch() }}) as run
    cross join {{ ref('watch_limits') }} as limits
),

open_items as materialized (
    select items.*
    from {{ source('research', 'watch_items') }} as items
    anti join {{ source('research', 'watch_outcomes') }} as outcomes
        on items.item_id = outcomes.item_id
),

known_urls as materialized (
    select
        items.item_key,
        min(items.run_id) as first_run_id,
        min(items.run_id) filter (where not parts.is_first_read) as first_news_run_id,
        min(items.published_at) as published_at
    from {{ source('research', 'watch_items') }} as items
    inner join {{ ref('watch_part_tries') }} as parts
        on items.run_id = parts.run_id and items.part_key = parts.part_key
    where items.change = 'new_url'
    group by items.item_key
),

-- A page that moves keeps its site and the last words of its path.
{% set slug = "regexp_extract(item_key, '^[^/?]*')
    || nullif(regexp_extract(item_key, '(/[^/?.]+[-_][^/?.]+)(?:\\.\\w+)?$', 1), '')" %}
known_slugs as (
    select
        {{ slug }} as slug,
        min(first_run_id) as first_run_id
    from known_urls
    group by all
),

-- Settled items come too, as a burst keeps its size while its last pages wait.
listed as (
    select
        *,
        {{ site_of('item_key') }} as site,
        {{ slug }} as slug
    from {{ source('research', 'watch_items') }}
    where
        change in ('new_url', 'new_date', 'new_words')
        and run_id in (select open_items.run_id from open_items)
),

-- A new file of an index that mostly lists known URLs is an old file under a new name.
renamed_files as (
    select
        listed.run_id,
        listed.part_key
    from listed
    cross join run
    inner join known_urls on listed.item_key = known_urls.item_key
    group by listed.run_id, listed.part_key, run.min_known_share
    having count_if(known_urls.first_run_id < listed.run_id) >= run.min_known_share * count(*)
),

compared as (
    select
        listed.* exclude (published_at),
        known_urls.published_at,
        parts.input,
        runs.started_at as listed_at,
        cast(parts.compared_at as date) - run.new_within_days as new_since,
        known_slugs.first_run_id < listed.run_id is true and listed.change = 'new_url' as is_moved,
        list_bool_or(list_transform(
            inputs.url_contains, lambda piece: contains(lower(listed.url), lower(piece))
        )) as is_on_topic,
        case
            when parts.compared_at is null then 'baseline'
            when
                parts.is_first_read
                and renamed_files.part_key is null
                and (coalesce(known_urls.published_at, listed.modified_at) >= new_since) is not true
                then 'baseline'
            when inputs.input is null then 'input_removed'
            when listed.change = 'new_words' then null
            when not regexp_matches(listed.url, '^https?://', 'i') then 'not_a_url'
            when not is_on_topic then 'off_topic'
            -- Another part's baseline, taken while this part was down, does not hide its news.
            when
                listed.change = 'new_url'
                and (
                    known_urls.first_run_id <= parts.compared_run_id
                    or known_urls.first_news_run_id < listed.run_id
                )
                then 'seen_before'
        end as memory_rule
    from listed
    cross join run
    inner join {{ source('research', 'watch_runs') }} as runs on listed.run_id = runs.run_id
    inner join {{ ref('watch_part_tries') }} as parts
        on listed.run_id = parts.run_id and listed.part_key = parts.part_key
    left join {{ source('research', 'watch_inputs') }} as inputs
        on parts.input = inputs.input and run.run_id = inputs.run_id
    left join known_urls on listed.item_key = known_urls.item_key
    left join renamed_files
        on listed.run_id = renamed_files.run_id and listed.part_key = renamed_files.part_key
    left join known_slugs on listed.slug = known_slugs.slug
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
    select compared.* from compared
    semi join open_items on compared.item_id = open_items.item_id
),

urls as (
    select distinct url from candidates
    where memory_rule is null
),

registered as (
    {{ registered_urls('urls') }}
),

ruled as (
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
            -- A page is no younger than its last change, so this one needs no fetch.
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
),

line_words as (
    select list(distinct split_part(line, ' ', 1)) as tokens from {{ ref('rackets') }}
),

-- What is likeliest to be news goes first, and the inputs take turns.
queued as (
    select
        ruled.item_id,
        ruled.is_in_crowd,
        ruled.change = 'new_date' or ruled.is_moved as is_known_page,
        regexp_extract_all(lower(ruled.item_key[len(ruled.site) + 1:]), '[a-z0-9]+') as path_words,
        row_number() over (
            partition by ruled.input, ruled.is_in_crowd, is_known_page
            order by
                list_has_any(path_words, [
                    cast(year(run.started_at) as varchar), cast(year(run.started_at) + 1 as varchar)
                ]) desc,
                list_has_any(path_words, line_words.tokens) desc,
                coalesce(ruled.published_at, ruled.modified_at, ruled.listed_at) desc,
                ruled.item_id asc
        ) as place
    from ruled
    cross join run
    cross join line_words
    where ruled.rule is null and not ruled.is_fetched
),

turns as (
    select
        item_id,
        row_number() over (order by is_known_page, is_in_crowd, place, item_id) as turn
    from queued
)

select
    ruled.*,
    turns.turn
from ruled
left join turns on ruled.item_id = turns.item_id
