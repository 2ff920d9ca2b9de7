{{ config(alias='texts') }}

with pages as (
    select pages.* from {{ source('research', 'watch_pages') }} as pages
    anti join {{ source('research', 'watch_outcomes') }} as outcomes
        on pages.item_id = outcomes.item_id
    qualify row_number() over (partition by pages.item_id order by pages.run_id desc) = 1
),

unread as materialized (
    select
        items.item_id,
        coalesce(pages.run_id, items.run_id) as run_id,
        coalesce(pages.final_url, items.url) as url,
        if(items.change = 'new_words', null, coalesce(items.title, pages.title)) as title,
        -- A feed's own words stand in for a page that could not be read.
        coalesce(pages.text, items.summary, if(items.title is null, null, '')) as text
    from {{ source('research', 'watch_items') }} as items
    left join pages on items.item_id = pages.item_id
    anti join {{ source('research', 'watch_names') }} as named
        on items.item_id = named.item_id and coalesce(pages.run_id, items.run_id) = named.run_id
    anti join {{ source('research', 'watch_outcomes') }} as outcomes
        on items.item_id = outcomes.item_id
    where pages.item_id is not null or items.change = 'new_words'
),

urls as (
    select distinct url from unread
),

registered as (
    {{ registered_urls('urls') }}
),

placed as (
    select
        unread.* exclude (url),
        registered.host,
        coalesce(registered.publisher, registered.host) as publisher,
        coalesce(registered.role, 'other') as role,
        if(registered.role = 'maker', registered.brands, []) as own_brands,
        regexp_extract(unread.title, '^(.+?) (?:{{ title_marks() }}|-) (.+)$', ['name', 'rest'])
            as opening,
        regexp_extract(unread.title, '^(.+) - (.+)$', ['rest', 'name']) as ending
    from unread
    inner join registered on unread.url = registered.url
    where unread.text is not null
)

select
    * exclude (title, host, opening, ending),
    -- The site's name is no part of the story. After a dash, only a known name is cut off.
    case
        when {{ names_site('opening.name', 'host', 'publisher') }} then opening.rest
        when {{ names_site('ending.name', 'host', 'publisher') }} then ending.rest
        else regexp_replace(title, '^(.+) (?:{{ title_marks() }}) .*$', '\1')
    end as headline
from placed
