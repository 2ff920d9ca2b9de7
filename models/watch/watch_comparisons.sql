{{ config(alias='comparisons') }}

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
)

select
    listed.* exclude (published_at),
    listed.item_id in (select open_items.item_id from open_items) as is_open,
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
        -- A URL is still news if it is known only from the first read of another file, taken
        -- while this one was failing.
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
