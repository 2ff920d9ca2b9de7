with rackets as (
    select
        racket_id,
        founder_listing_id,
        model_year,
        first_seen_at,
        'rackets/' || {{ slug('racket_title', 'racket') }} as stem,
        'brands/' || {{ slug('brand', 'other') }} || '/' as brand_path
    from {{ ref('rackets') }}
),

placed as (
    select * from {{ ref('resolutions') }}
),

-- A published page follows its racket: through a merge, and back when the merge is undone.
followed as (
    select
        published.path,
        published.kind,
        published.publication_id,
        if(ids.given_id is null, founders.racket_id, ids.racket_id) as racket_id,
        founders.is_own,
        founders.answer_id
    from {{ source('raw', 'published_pages') }} as published
    left join {{ ref('racket_ids') }} as ids on published.racket_id = ids.given_id
    left join placed as founders on published.founder_listing_id = founders.listing_id
),

-- The exception: the founding listing has left, and the racket that the address names still exists.
left_behind as (
    select
        followed.path,
        min(rackets.racket_id) as racket_id
    from followed
    inner join rackets on followed.path = rackets.stem || '/'
    inner join placed on rackets.founder_listing_id = placed.listing_id
    inner join rackets as led_to on followed.racket_id = led_to.racket_id
    where
        led_to.stem != rackets.stem
        and if(
            followed.is_own,
            -- The ladder parted an undated founder from the listings that gave it a year.
            followed.answer_id is null and placed.answer_id is null
            and led_to.model_year is null and rackets.model_year is not null,
            -- A move with no scope takes the id along, and founds the rest anew.
            followed.answer_id = placed.answer_id
        )
    group by followed.path
),

-- An address belongs to the first racket that had it and still exists.
owners as (
    select
        followed.path,
        followed.kind,
        coalesce(
            min(left_behind.racket_id), min_by(followed.racket_id, followed.publication_id)
        ) as racket_id
    from followed
    left join left_behind on followed.path = left_behind.path
    group by followed.path, followed.kind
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
