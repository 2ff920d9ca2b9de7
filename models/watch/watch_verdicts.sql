{{ config(alias='verdicts') }}

{% set findings = [
    'announcement', 'racket_page', 'brand_dropped', 'new_racket', 'price_drop', 'burst', 'other_page'
] %}

with run as (
    select
        *,
        list_transform(skip_publishers, lambda skipped: {{ title_phrase('skipped') }})
            as publisher_skips,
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

pages as materialized (
    select
        triage.*,
        named.* exclude (item_id, run_id),
        fetched.final_key,
        fetched.canonical_key,
        fetched.is_read,
        named.item_id is not null and triage.is_fetched as has_text,
        -- The earliest of its own dates. One in the future is a wrong clock.
        least(
            cast(triage.published_at as date),
            if(fetched.page_date <= cast(run.started_at as date) + 1, fetched.page_date, null)
        ) as own_date
    from {{ ref('watch_triage') }} as triage
    cross join run
    left join {{ source('research', 'watch_pages') }} as fetched
        on triage.item_id = fetched.item_id and triage.fetched_run_id = fetched.run_id
    left join {{ source('research', 'watch_names') }} as named
        on
            triage.item_id = named.item_id
            and coalesce(triage.fetched_run_id, triage.run_id) = named.run_id
),

-- A rebuild often stamps every page with its own day. Pages read on earlier mornings count too.
crowd_dates as (
    select
        run_id,
        site,
        own_date >= new_since as is_recent,
        is_fetched
    from pages
    where is_in_crowd and change = 'new_url' and rule is null
    union all
    select
        items.run_id,
        regexp_extract(items.item_key, '^[^/?]*') as site,
        outcomes.age in ('new', 'doubtful') as is_recent,
        true as is_fetched
    from outcomes
    inner join items on outcomes.item_id = items.item_id
    where items.change = 'new_url' and outcomes.age is not null
),

crowds as (
    select
        crowd_dates.run_id,
        crowd_dates.site,
        count_if(crowd_dates.is_fetched and crowd_dates.is_recent is true) as recent_count,
        2 * recent_count > count_if(crowd_dates.is_fetched)
        and recent_count + count_if(not crowd_dates.is_fetched) >= any_value(run.burst_size)
            as has_reset_dates
    from crowd_dates
    cross join run
    group by crowd_dates.run_id, crowd_dates.site
),

-- Some sites name their home page as every page's canonical one, so that says nothing.
second_addresses as (
    select distinct targets.item_id
    from (
        select
            item_id,
            run_id,
            item_key,
            unnest([final_key, canonical_key]) as target_key
        from pages
        where change = 'new_url' and has_text
    ) as targets
    inner join items on targets.target_key = items.item_key
    where
        targets.target_key != targets.item_key
        and regexp_matches(targets.target_key, '[/?]')
        and items.run_id < targets.run_id
),

dated as materialized (
    select
        pages.*,
        pages.change = 'new_url' and not pages.is_moved and second_addresses.item_id is null
            as is_new_to_us,
        second_addresses.item_id is not null as is_second_address,
        case
            when not pages.has_text then null
            when pages.own_date < pages.new_since then 'old'
            when pages.change != 'new_url' or is_second_address then 'known'
            when pages.own_date is null then 'undated'
            when pages.is_in_crowd and (crowds.has_reset_dates or pages.is_moved) then 'doubtful'
            else 'new'
        end as age
    from pages
    left join crowds on pages.run_id = crowds.run_id and pages.site = crowds.site
    left join second_addresses on pages.item_id = second_addresses.item_id
),

named_earlier as (
    select
        rule,
        regexp_extract(item_key, '^[^/?]*') as site,
        unnest(rackets) as racket
    from {{ ref('watch_items') }}
    where settled_run_id is not null
),

named_now as (
    select
        * exclude (rackets),
        unnest(rackets) as racket
    from dated
    where rule is null
),

-- A model is announced once. A page that we knew must name this season or the next to do it.
announcements as (
    select named_now.item_id
    from named_now
    anti join named_earlier
        on
            named_earlier.racket.is_announced
            and coalesce(named_earlier.rule in ('baseline', 'does_not_matter'), true)
            and named_now.racket.model_key = named_earlier.racket.model_key
            and (named_now.racket.model_year = named_earlier.racket.model_year) is not false
    where
        named_now.racket.is_announced
        and not (named_now.change = 'new_url' and named_now.age = 'old')
        and (
            named_now.is_new_to_us
            or named_now.change = 'new_words'
            or named_now.racket.model_year is not null
        )
    qualify
        row_number() over (
            partition by named_now.racket.model_key
            order by
                named_now.is_new_to_us desc, named_now.racket.is_subject desc, named_now.item_id asc
        ) = 1
),

-- A list of articles repeats their headlines, and the article is the better item.
told as (
    select
        site,
        racket
    from named_earlier
    union all
    select
        site,
        racket
    from named_now
    where change != 'new_words'
),

fresh_words as (
    select distinct worded.item_id
    from named_now as worded
    anti join told on worded.site = told.site and worded.racket.racket_id = told.racket.racket_id
    where worded.change = 'new_words' and worded.racket.racket_id is not null
),

page_verdicts as (
    select
        dated.item_id,
        {{ title_phrase('dated.headline') }} as plain_headline,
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
            when {{ holds_phrase('plain_headline', 'run.publisher_skips') }} then 'skip_word'
            when not dated.has_names then if(dated.is_read, 'no_names', 'unreadable')
        end as rule,
        case
            when not dated.has_text then null
            when dated.item_id in (select announcements.item_id from announcements)
                then 'announcement'
            when list_bool_or(list_transform(dated.rackets, lambda one: one.racket_id is not null))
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
    cross join run
),

other_verdicts as (
    select
        items.item_id,
        {{ title_phrase('items.title') }} as plain_headline,
        case
            when items.change = 'burst' then null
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
    where items.change not in ('new_url', 'new_date', 'new_words')
),

verdicts as (
    select * from page_verdicts
    union all by name
    select * from other_verdicts
)

select
    * exclude (plain_headline),
    list_position({{ findings }}, finding) as weight
from verdicts
