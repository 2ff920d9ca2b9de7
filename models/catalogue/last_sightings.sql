with listings as (
    select
        listings.listing_id,
        listings.retailer,
        listings.item_id,
        hash(parts.model_words) as name_hash,
        listing_items.last_run_number,
        listing_items.last_seen_at
    from {{ ref('listing_parts') }} as listings
    inner join {{ ref('listing_items') }} as listing_items
        on listings.item_id = listing_items.item_id
    inner join {{ ref('item_parts') }} as parts on listings.item_id = parts.item_id
),

-- Items that a refused or out-of-date run contradicted stay in doubt until a newer run lands.
contradicted as (
    select distinct contradictions.item_id
    from {{ source('raw', 'contradictions') }} as contradictions
    inner join {{ ref('stg_runs') }} as later on contradictions.run_id = later.run_id
    inner join {{ ref('feed_health') }} as feeds on later.retailer = feeds.retailer
    inner join {{ ref('stg_runs') }} as good on feeds.last_good_run_id = good.run_id
    where not later.is_void and (later.looked_at, later.run_id) > (good.looked_at, good.run_id)
),

seen as (
    select
        listings.*,
        sightings.* exclude (run_id, item_id),
        runs.run_id = feeds.last_good_run_id as is_listed,
        is_listed and contradicted.item_id is not null as is_contradicted,
        case
            when not is_listed then 'stale'
            when feeds.is_unconfirmed or is_contradicted then 'unconfirmed'
            -- A shop that is read by its pages is judged page by page.
            when sightings.is_page_unread then 'unconfirmed'
            when listings.last_seen_at < clock.as_of - to_days(settings.max_silent_days)
                and sightings.read_in_run_id is not null then 'unconfirmed'
            else 'live'
        end as listing_status,
        -- A sale or an offer may have begun or ended, by its own dates, since the feed was made.
        if(listing_status = 'live', clock.as_of, listings.last_seen_at) as judged_at
    from listings
    inner join {{ ref('stg_runs') }} as runs
        on listings.retailer = runs.retailer and listings.last_run_number = runs.run_number
    inner join {{ source('raw', 'sightings') }} as sightings
        on runs.sightings_run_id = sightings.run_id and listings.item_id = sightings.item_id
    inner join {{ ref('feed_health') }} as feeds on listings.retailer = feeds.retailer
    left join {{ ref('stg_feeds') }} as settings on listings.retailer = settings.retailer
    left join contradicted on listings.item_id = contradicted.item_id
    cross join {{ ref('stg_clock') }} as clock
)

select
    seen.listing_id,
    seen.retailer,
    seen.name_hash,
    seen.last_run_number,
    seen.listing_status as status,
    seen.is_contradicted,
    {{ terms_at('seen', 'seen.judged_at') }},
    seen.is_stock_unread is true as is_stock_unread,
    case
        when is_on_sale and seen.sale_starts_at > seen.last_seen_at then seen.sale_starts_at
        when not is_on_sale and {{ is_on_sale_at('seen', 'seen.last_seen_at') }}
            then seen.sale_ends_before
    end as repriced_at
from seen
