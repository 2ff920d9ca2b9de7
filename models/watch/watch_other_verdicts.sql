{{ config(materialized='ephemeral') }}

with run as (
    select
        *,
        list_transform(skip_catalogue, lambda skipped: {{ title_phrase('skipped') }})
            as catalogue_skips
    from ({{ this_watch() }})
),

items as (
    select * from {{ source('research', 'watch_items') }}
),

outcomes as (
    select * from {{ source('research', 'watch_outcomes') }}
),

known_bursts as (
    select distinct site || ' in run ' || run_id as item_key
    from {{ ref('watch_dated_pages') }}
    where is_in_burst and is_burst_known
)

select
    items.item_id,
    {{ title_phrase('items.title') }} as plain_headline,
    case
        when items.change = 'burst' then if(known_bursts.item_key is null, null, 'seen_before')
        when parts.is_first_read then 'baseline'
        when changes.item_key is null then 'no_longer_true'
        when changes.rule is not null then changes.rule
        when items.published_at < cast(parts.compared_at as date) - run.new_within_days
            then 'old'
        when {{ holds_phrase('plain_headline', 'run.catalogue_skips') }} then 'skip_word'
    end as rule,
    items.change as finding,
    items.title,
    items.summary as excerpt,
    cast(items.published_at as date) as own_date
from items
anti join outcomes on items.item_id = outcomes.item_id
cross join run
left join {{ ref('watch_part_tries') }} as parts
    on items.run_id = parts.run_id and items.part_key = parts.part_key
left join {{ ref('watch_catalogue_changes') }} as changes
    on items.change = changes.change and items.item_key = changes.item_key
left join known_bursts on items.item_key = known_bursts.item_key
where items.change not in ('new_url', 'new_date', 'new_words')
