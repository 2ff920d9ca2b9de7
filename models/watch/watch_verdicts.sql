{{ config(alias='verdicts') }}

{% set findings = [
    'announcement', 'racket_page', 'brand_dropped', 'new_racket', 'price_drop', 'burst', 'other_page'
] %}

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

twins as materialized (
    select * from {{ ref('watch_twins') }}
),

promotions as (
    select * from {{ ref('watch_promotions') }}
),

listed_pages as (
    select
        triage.*,
        named.* exclude (item_id, run_id),
        fetched.final_key,
        fetched.is_read,
        triage.item_id in (
            select twins.item_id from twins
            where twins.is_twin_known
        ) as is_second_address,
        named.item_id is not null and triage.is_fetched as has_text,
        -- The earliest of its own dates. One in the future is a wrong clock.
        least(
            cast(triage.published_at as date),
            if(fetched.page_date <= cast(run.started_at as date) + 1, fetched.page_date, null)
        ) as stated_date,
        -- A date in a page's path can prove it old, and never new.
        if(
            triage.change = 'new_url' and stated_date is null and has_text, triage.item_key, null
        ) as undated_key,
        {{ path_day('undated_key') }} as path_day,
        {{ path_year('undated_key') }} as path_year,
        coalesce(path_day, {{ path_month_end('undated_key') }}) < triage.new_since
        or (
            path_year <= year(run.started_at) - limits.min_path_years
            -- A year that the page also prints may be a model's.
            and not contains(
                concat(named.headline, ' ', fetched.text), cast(path_year as varchar)
            )
        ) as is_old_by_path,
        coalesce(stated_date, if(is_old_by_path, path_day, null)) as own_date
    from {{ ref('watch_triage') }} as triage
    cross join run
    cross join {{ ref('watch_limits') }} as limits
    left join {{ source('research', 'watch_pages') }} as fetched
        on triage.item_id = fetched.item_id and triage.fetched_run_id = fetched.run_id
    left join {{ source('research', 'watch_names') }} as named
        on
            triage.item_id = named.item_id
            and coalesce(triage.fetched_run_id, triage.run_id) = named.run_id
),

-- Links whose tokens change daily only look like a burst. Those not read yet are taken to be alike.
sized_pages as (
    select
        listed_pages.*,
        count_if(listed_pages.is_second_address) over burst as known_count,
        count_if(listed_pages.has_text) over burst as read_count,
        known_count > 0
        and (listed_pages.new_count + listed_pages.redated_count) * (1 - known_count / read_count)
        < run.burst_size as is_burst_known
    from listed_pages
    cross join run
    window burst as (partition by listed_pages.run_id, listed_pages.site, listed_pages.is_in_burst)
),

pages as materialized (
    select * replace (is_in_crowd and not is_burst_known as is_in_crowd) from sized_pages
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
        {{ site_of('items.item_key') }} as site,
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

dated as materialized (
    select
        pages.*,
        pages.change = 'new_url' and not pages.is_moved and not pages.is_second_address
            as is_new_to_us,
        case
            when not pages.has_text then null
            when pages.own_date < pages.new_since or pages.is_old_by_path then 'old'
            when pages.change != 'new_url' or pages.is_second_address then 'known'
            when pages.own_date is null then 'undated'
            when pages.is_in_crowd and (crowds.has_reset_dates or pages.is_moved) then 'doubtful'
            else 'new'
        end as age
    from pages
    left join crowds on pages.run_id = crowds.run_id and pages.site = crowds.site
),

named_earlier as (
    select
        rule,
        {{ site_of('item_key') }} as site,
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
    union
    select item_id from {{ ref('watch_notices') }}
),

page_verdicts as materialized (
    select
        dated.item_id,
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
),

-- Of one page's addresses and languages, the one with the weightiest finding is reported.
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

known_bursts as (
    select distinct site || ' in run ' || run_id as item_key
    from pages
    where is_in_burst and is_burst_known
),

other_verdicts as (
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
),

verdicts as (
    select
        page_verdicts.* exclude (rule),
        if(repeats.item_id is null, page_verdicts.rule, 'listed_twice') as rule
    from page_verdicts
    left join repeats on page_verdicts.item_id = repeats.item_id
    union all by name
    select * from other_verdicts
)

select
    * exclude (plain_headline),
    list_position({{ findings }}, finding) as weight
from verdicts
