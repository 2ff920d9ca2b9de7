with items as (
    select
        listing_items.*,
        parts.* exclude (item_id)
    from {{ ref('listing_items') }} as listing_items
    inner join {{ ref('item_parts') }} as parts on listing_items.item_id = parts.item_id
),

-- A value that a shop once stated is kept, even if later feeds leave it blank.
listings as (
    select
        listing_id,
        arg_max(item_id, last_run_number) as item_id,
        arg_max(title, last_run_number) as title,
        arg_max(url, last_run_number) as url,
        -- The listing's plainest title is used, so that a shop's rewording cannot undo a match.
        arg_min(
            item_id,
            (title_fault is not null, brand is null, len(unknown_words), -last_run_number)
        ) as plainest_item_id,
        arg_max(model_year, last_run_number) as model_year,
        min(cast(first_seen_at as date)) filter (where model_year is not null) as year_day,
        arg_max(part_number, last_run_number) as part_number,
        list_sort(list_distinct(flatten(list(barcodes)))) as barcodes,
        min(first_run_id) as first_run_id,
        min(first_seen_at) as first_seen_at,
        max(last_seen_at) as last_seen_at,
        min(first_run_number) as first_run_number,
        max(last_run_number) as last_run_number
    from items
    group by listing_id
),

code_days as (
    select
        listing_id,
        code,
        min(cast(first_seen_at as date)) as stated_day
    from (
        select
            listing_id,
            first_seen_at,
            unnest(list_append(barcodes, part_number)) as code
        from items
    ) as codes
    where code is not null
    group by listing_id, code
),

late_codes as (
    select
        code_days.listing_id,
        map_from_entries(list((code_days.code, code_days.stated_day))) as late_code_days
    from code_days
    inner join listings on code_days.listing_id = listings.listing_id
    where code_days.stated_day > listings.first_seen_at
    group by code_days.listing_id
)

select
    listings.* exclude (plainest_item_id, first_run_number, last_run_number),
    plainest.* exclude (item_id, content_hash, title, url, model_year, part_number, barcodes),
    -- Doubt is weighed by the day, so that the order of one morning's feeds changes nothing.
    cast(listings.first_seen_at as date) as first_day,
    late_codes.late_code_days,
    if(len(listings.barcodes) = 0, addresses.barcode, null) as address_barcode,
    -- Next year's models arrive from the autumn. What a feed's first run held may be of any age.
    year(first_day) + if(month(first_day) >= rules.launch_month, 1, 0) as first_season,
    listings.first_run_number > 1 as is_new_arrival,
    if(is_new_arrival, first_season, year(first_day)) as latest_season,
    published.listing_id is not null as has_published_page,
    row_number() over (
        partition by plainest.retailer, plainest.sku order by listings.last_run_number desc
    ) = 1 as is_current,
    coalesce(feeds.may_create, false) as may_create,
    coalesce(feeds.shop_id, plainest.retailer) as shop_id
from listings
inner join {{ ref('item_parts') }} as plainest on listings.plainest_item_id = plainest.item_id
cross join {{ ref('season_rules') }} as rules
left join {{ ref('address_barcodes') }} as addresses on listings.listing_id = addresses.listing_id
left join late_codes on listings.listing_id = late_codes.listing_id
left join {{ ref('published_founders') }} as published on listings.listing_id = published.listing_id
left join {{ ref('stg_feeds') }} as feeds on plainest.retailer = feeds.retailer
