with rackets as (
    select
        racket_id,
        founder_listing_id,
        first_seen_at,
        'rackets/' || {{ slug('racket_title', 'racket') }} as stem,
        'brands/' || {{ slug('brand', 'other') }} || '/' as brand_path
    from {{ ref('rackets') }}
),

-- A published page follows its founder: through a merge, and back when the merge is undone.
followed as (
    select
        published.path,
        published.kind,
        published.publication_id,
        coalesce(founders.racket_id, rackets.racket_id, redirects.racket_id) as racket_id
    from {{ source('raw', 'published_pages') }} as published
    left join {{ ref('offers') }} as founders
        on published.founder_listing_id = founders.listing_id
    left join rackets on published.racket_id = rackets.racket_id
    left join {{ ref('racket_redirects') }} as redirects
        on published.racket_id = redirects.old_racket_id
),

-- An address belongs to the first racket that had it and still exists.
owners as (
    select
        path,
        kind,
        min_by(racket_id, publication_id) filter (where racket_id is not null) as racket_id
    from followed
    group by path, kind
),

racket_pages as (
    select
        rackets.racket_id,
        rackets.founder_listing_id,
        rackets.first_seen_at,
        rackets.brand_path,
        coalesce(
            owners.racket_id,
            first_value(rackets.racket_id) over (
                partition by rackets.stem order by rackets.first_seen_at, rackets.racket_id
            )
        ) = rackets.racket_id as has_plain_address,
        rackets.stem || if(has_plain_address, '', '-' || left(md5(rackets.racket_id), 8)) || '/'
            as path
    from rackets
    left join owners on owners.path = rackets.stem || '/'
),

pages as (
    select
        path,
        'racket' as kind,
        racket_id,
        founder_listing_id,
        brand_path
    from racket_pages
    union all
    select
        brand_path as path,
        'brand' as kind,
        racket_id,
        founder_listing_id,
        brand_path
    from racket_pages
    qualify row_number() over (partition by brand_path order by first_seen_at, racket_id) = 1
)

select
    path,
    kind,
    'page' as state,
    racket_id,
    founder_listing_id,
    brand_path,
    null as target_path
from pages
union all
select
    owners.path,
    owners.kind,
    if(racket_pages.path is null, 'withdrawn', 'moved') as state,
    racket_pages.racket_id,
    racket_pages.founder_listing_id,
    racket_pages.brand_path,
    if(owners.kind = 'brand', racket_pages.brand_path, racket_pages.path) as target_path
from owners
left join racket_pages on owners.racket_id = racket_pages.racket_id
where owners.path not in (select pages.path from pages)
