{{ config(materialized='quick_view') }}

-- A maker's sitemap lists one page in each of its languages.
{% set most_makers_pages = 2 %}

with makers as (
    select
        host,
        unnest(brands) as brand
    from {{ ref('publishers') }}
    where role = 'maker'
),

listed as (
    select distinct
        url,
        regexp_extract(lower(url), '^https?://([^/?#]*)', 1) as host,
        -- The last step of its path, less the shop's id before it and the file's ending.
        regexp_replace(
            regexp_extract(url, '([^/?#]*)/?([?#].*)?$', 1), '^\d+-|\.\w{3,4}$|[-_]', ' ', 'g'
        ) as slug
    from {{ source('research', 'watch_items') }}
    where change = 'new_url'
),

makers_pages as materialized (
    select
        listed.url,
        -- A path writes 3.4 as 3-4.
        regexp_replace(listed.slug, '\b(\d) (\d)\b', '\1.\2') as title,
        makers.brand as brand_hint
    from listed
    inner join makers on {{ is_on_site('listed.host', 'makers.host') }}
),

slugs as (
    select distinct
        title,
        brand_hint
    from makers_pages
),

parts as (
    {{ read_names('slugs') }}
),

-- A path is only a guess at the racket. The page's own heading decides, once it is read.
guessed as (
    select
        rackets.racket_id,
        makers_pages.url
    from makers_pages
    inner join parts
        on makers_pages.title = parts.title and makers_pages.brand_hint = parts.brand_hint
    inner join {{ ref('racket_names') }} as rackets on parts.brand = rackets.brand
    where
        parts.is_one_racket
        and list_has_all(parts.model_words, rackets.model_words)
        and list_has_all(rackets.words, parts.defining_words)
        and (parts.model_year = rackets.model_year) is not false
    qualify row_number() over (
            partition by rackets.racket_id
            order by parts.model_year is null, len(parts.model_words), makers_pages.url
        ) <= {{ most_makers_pages }}
),

known as (
    select
        coalesce(redirects.racket_id, said.racket_id) as racket_id,
        said.url,
        1 as turn
    from ({{ in_force('page_subjects') }}) as said
    left join {{ ref('racket_redirects') }} as redirects on said.racket_id = redirects.old_racket_id
    where said.is_about
    union all
    select
        racket_id,
        url,
        2 as turn
    from {{ ref('watch_leads') }}
    union all
    select
        racket_id,
        url,
        3 as turn
    from guessed
    union all
    select
        offers.racket_id,
        {{ shop_link('offers.url') }} as url,
        4 as turn
    from {{ ref('offers') }} as offers
    left join {{ ref('stg_feeds') }} as feeds on offers.retailer = feeds.retailer
    where
        offers.status != 'stale'
        -- This template says that the feed's own links are tracked.
        and (feeds.link_template = '{url}' and {{ shop_link('offers.url') }} = offers.url)
        is not true
)

select
    known.racket_id,
    known.url,
    regexp_extract(lower(known.url), '^https?://(?:www\.)?([^/?#]*)', 1) as host,
    ['operator', 'lead', 'maker', 'offer'][min(known.turn)] as origin,
    min(known.turn) as turn
from known
where regexp_matches(known.url, '^(?i)https?://') and not {{ is_network_link('known.url') }}
group by known.racket_id, known.url
