{{ config(alias='notices') }}

with items as (
    select * from {{ source('research', 'watch_items') }}
),

named as materialized (
    select
        items.item_id,
        items.run_id,
        items.part_key,
        items.item_key,
        items.change,
        named.has_names,
        list_transform(named.rackets, lambda one: one.racket_id) as racket_ids
    from {{ source('research', 'watch_names') }} as named
    inner join items on named.item_id = items.item_id
),

worded as (
    select
        item_id,
        bool_or(is_warning) as has_warning,
        bool_or(is_sentence) as has_sentence
    from {{ ref('watch_new_lines') }}
    group by item_id
),

-- Words that came with a link to an article are its teaser, and the article is the better item.
teased as (
    select
        links.run_id,
        links.part_key,
        flatten(list(named.racket_ids)) as racket_ids
    from items as links
    inner join named on links.item_key = named.item_key and links.change = named.change
    where links.change = 'new_url'
    group by links.run_id, links.part_key
),

untold as (
    select
        named.*,
        list_filter(
            named.racket_ids,
            lambda one: one is not null and list_contains(teased.racket_ids, one) is not true
        ) as untold_ids,
        bool_or(named.has_names) over (partition by named.part_key) as is_about_rackets
    from named
    left join teased on named.run_id = teased.run_id and named.part_key = teased.part_key
    where named.change = 'new_words'
)

select untold.item_id
from untold
inner join worded on untold.item_id = worded.item_id
where
    (worded.has_warning and untold.is_about_rackets)
    or (worded.has_sentence and len(untold.untold_ids) > 0)
