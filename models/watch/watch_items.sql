{{ config(alias='items') }}

with failed_fetches as (
    select
        item_id,
        arg_max(detail, run_id) as detail
    from {{ source('research', 'watch_pages') }}
    group by item_id
    having not bool_or(is_read)
),

named as (
    select * from {{ source('research', 'watch_names') }}
    qualify row_number() over (partition by item_id order by run_id desc) = 1
)

select
    items.item_id,
    items.run_id as listed_run_id,
    outcomes.run_id as settled_run_id,
    runs.started_at as settled_at,
    if(items.part_key = 'catalogue', 'catalogue', 'publishers') as lane,
    items.part_key,
    items.change,
    items.item_key,
    items.url,
    items.racket_id,
    outcomes.item_id is not null and outcomes.rule is null as is_reported,
    if(outcomes.item_id is null, 'waiting', outcomes.rule) as rule,
    outcomes.finding,
    outcomes.weight,
    named.publisher,
    coalesce(named.headline, items.title) as title,
    coalesce(named.excerpt, items.summary) as excerpt,
    outcomes.own_date,
    outcomes.age,
    outcomes.is_new_to_us,
    coalesce(named.brands, []) as brands,
    coalesce(named.rackets, []) as rackets,
    outcomes.matters,
    outcomes.why,
    failed_fetches.detail as fetch_failure
from {{ source('research', 'watch_items') }} as items
left join {{ source('research', 'watch_outcomes') }} as outcomes
    on items.item_id = outcomes.item_id
left join {{ source('research', 'watch_runs') }} as runs on outcomes.run_id = runs.run_id
left join failed_fetches on items.item_id = failed_fetches.item_id
left join named on items.item_id = named.item_id
