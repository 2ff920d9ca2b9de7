{{ config(alias='verdicts') }}

{% set findings = [
    'announcement', 'racket_page', 'brand_dropped', 'new_racket', 'price_drop', 'burst', 'other_page'
] %}

with page_verdicts as materialized (
    select * from {{ ref('watch_page_verdicts') }}
),

twins as (
    select
        item_id,
        unnest(twin_ids) as twin_id
    from page_verdicts
),

-- A page with several addresses or languages is reported once, under its most important finding.
repeats as (
    select distinct twins.item_id
    from twins
    inner join page_verdicts as own on twins.item_id = own.item_id
    inner join page_verdicts as twin on twins.twin_id = twin.item_id
    where
        own.rule is null and twin.rule is null and own.finding != 'announcement'
        and (list_position({{ findings }}, twin.finding), twin.item_id)
        < (list_position({{ findings }}, own.finding), own.item_id)
),

verdicts as (
    select
        page_verdicts.* exclude (rule, twin_ids),
        if(repeats.item_id is null, page_verdicts.rule, 'listed_twice') as rule
    from page_verdicts
    left join repeats on page_verdicts.item_id = repeats.item_id
    union all by name
    select * from {{ ref('watch_other_verdicts') }}
)

select
    * exclude (plain_headline),
    list_position({{ findings }}, finding) as weight
from verdicts
