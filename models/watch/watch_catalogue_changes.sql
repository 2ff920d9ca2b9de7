{{ config(alias='catalogue_changes') }}

-- A shop that had fewer of a brand's rackets may simply have sold them.
{% set min_rackets_dropped = 3 %}

with run as (
    {{ this_watch() }}
),

rackets as (
    select * from {{ ref('rackets') }}
),

good_runs as (
    select * from {{ ref('stg_runs') }}
    where is_good
),

-- Keys name listings, as a racket's id changes when it is merged.
new_rackets as (
    select
        'new_racket' as change,
        rackets.founder_listing_id as item_key,
        rackets.racket_id,
        founders.url,
        rackets.racket_title || ' is new, at ' || founders.retailer_name as title,
        rackets.first_seen_at as published_at,
        -- A shop's first feed holds its existing range, so those rackets are not news.
        if(founders.first_seen_at <= first_runs.observed_at, 'baseline', null) as rule
    from rackets
    inner join {{ ref('listing_states') }} as founders
        on rackets.founder_listing_id = founders.listing_id
    left join good_runs as first_runs
        on founders.retailer = first_runs.retailer and first_runs.run_number = 1
),

price_drops as (
    select
        'price_drop' as change,
        drops.listing_id || ' on ' || drops.day as item_key,
        drops.racket_id,
        offers.url,
        format(
            '{} fell {}% to {} {} at {}', rackets.racket_title,
            drops.percent, cast(drops.price as varchar), run.currency,
            drops.retailer_name
        ) as title,
        format(
            'Its lowest price in the {} days before was {} {}.',
            price_rules.drop_days, cast(drops.previous_price as varchar), run.currency
        ) as summary,
        cast(drops.day as timestamp) as published_at,
        if(drops.is_current, null, 'no_longer_true') as rule
    from {{ ref('price_drops') }} as drops
    cross join run
    cross join {{ ref('price_rules') }} as price_rules
    inner join rackets on drops.racket_id = rackets.racket_id
    inner join {{ ref('listing_states') }} as offers on drops.listing_id = offers.listing_id
),

-- Only a good run makes a listing stale, so a feed that fails drops no brand.
gone_brands as (
    select
        retailer,
        retailer_name,
        brand,
        max(last_seen_at) as brand_last_seen_at,
        list(last_seen_at) as last_sights
    from {{ ref('listing_states') }}
    where kind = 'racket' and brand is not null
    group by retailer, retailer_name, brand
    having bool_and(status = 'stale')
),

dropped_brands as (
    select
        'brand_dropped' as change,
        concat_ws(' ', gone_brands.retailer, gone_brands.brand, gone_brands.brand_last_seen_at)
            as item_key,
        gone_brands.retailer_name || ' no longer lists ' || gone_brands.brand as title,
        len(list_filter(
            gone_brands.last_sights,
            lambda sight: sight > gone_brands.brand_last_seen_at - interval 7 day
        )) as racket_count,
        format(
            'It listed {} of its rackets in the week to {}.',
            racket_count, cast(gone_brands.brand_last_seen_at as date)
        ) as summary,
        runs.observed_at as published_at
    from gone_brands
    asof inner join good_runs as runs
        on
            gone_brands.retailer = runs.retailer
            and gone_brands.brand_last_seen_at < runs.observed_at
    where racket_count >= {{ min_rackets_dropped }}
),

changes as (
    select * from new_rackets
    union all by name
    select * from price_drops
    union all by name
    select * exclude (racket_count) from dropped_brands
)

select
    changes.*,
    'catalogue' as part_key
from changes
inner join run on changes.published_at <= run.started_at
