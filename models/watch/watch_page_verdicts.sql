{{ config(materialized='ephemeral') }}

with dated as (
    select * from {{ ref('watch_aged_pages') }}
),

announcements as (
    select * from {{ ref('watch_announcements') }}
),

fresh_words as (
    select * from {{ ref('watch_fresh_words') }}
),

promotions as (
    select * from {{ ref('watch_promotions') }}
)

select
    dated.item_id,
    dated.twin_ids,
    -- Order matters: a page reports the first rule that sets it aside.
    case
        when dated.rule is not null then dated.rule
        when not dated.is_fetched then 'waiting'
        when not dated.has_text then 'unreadable'
        -- A page that is gone often leads to the home page.
        when dated.final_key != dated.item_key and not regexp_matches(dated.final_key, '[/?]')
            then 'moved'
        when dated.item_id in (select announcements.item_id from announcements) then null
        when dated.item_id in (select fresh_words.item_id from fresh_words) then null
        when dated.change = 'new_words' then 'named_before'
        when dated.is_second_address then 'seen_before'
        when dated.age = 'old' then 'old'
        when dated.is_in_crowd and dated.age != 'new' then 'part_of_burst'
        when dated.change = 'new_date' then 'only_redated'
        when dated.is_moved and dated.age != 'new' then 'moved'
        when dated.item_id in (select promotions.item_id from promotions) then 'skip_word'
        when not dated.has_names then if(dated.is_read, 'no_names', 'unreadable')
    end as rule,
    case
        when not dated.has_text then null
        when dated.item_id in (select announcements.item_id from announcements)
            then 'announcement'
        when
            list_bool_or(list_transform(
                dated.rackets, lambda one: one.racket_id is not null and one.is_subject
            ))
            then 'racket_page'
        else 'other_page'
    end as finding,
    dated.publisher,
    dated.role,
    coalesce(dated.headline, dated.title) as title,
    dated.excerpt,
    dated.own_date,
    dated.age,
    if(dated.has_text, dated.is_new_to_us, null) as is_new_to_us,
    dated.brands,
    dated.rackets
from dated
