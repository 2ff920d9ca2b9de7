{{ config(alias='triage') }}

with run as (
    {{ this_watch() }}
),

ruled as materialized (
    select * from {{ ref('watch_screened_pages') }}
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
