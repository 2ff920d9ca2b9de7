-- Nobody is asked about a listing that its shop has dropped, unless its page is still public.
with listings as (
    select
        doubted.*,
        states.retailer_name,
        states.image_url,
        states.status,
        states.price,
        states.first_seen_at,
        coalesce(states.price >= likely.lowest, true) as has_racket_price
    from {{ ref('doubted_listings') }} as doubted
    inner join {{ ref('listing_states') }} as states on doubted.listing_id = states.listing_id
    left join {{ ref('stg_feeds') }} as feeds on doubted.retailer = feeds.retailer
    left join {{ ref('likely_prices') }} as likely on feeds.currency = likely.currency
    where states.status != 'stale' or doubted.is_published
),

grouped as (
    select
        question_id,
        retailer,
        retailer_name,
        category,
        leading_word,
        label,
        count(*) as listing_count,
        count(*) filter (where is_published) as published_count,
        count(*) filter (where could_be_placed and has_racket_price) as hopeful_count,
        bool_or(could_be_placed) as could_be_placed,
        list(listing_id order by first_seen_at, listing_id) as listing_ids,
        arg_min(image_url, listing_id) as image_url,
        count(*) filter (where status = 'live') as live_offers,
        min(price) as lowest_price,
        max(price) as highest_price,
        min(first_seen_at) as first_seen_at
    from listings
    group by question_id, retailer, retailer_name, category, leading_word, label
)

select
    * exclude (could_be_placed, hopeful_count),
    concat(
        label, ', ', listing_count, if(listing_count = 1, ' listing', ' listings'),
        if(listing_count = 1, ': not a racket?', ': not rackets?')
    ) as title,
    -- Each listing may become an offer. A false page is worse than a missing one, and counts more.
    hopeful_count + 5 * published_count + listing_count / 100 as worth
from grouped
-- What costs less than any racket is not worth a question, short of a whole category of it.
where
    published_count > 0 or hopeful_count > 0
    or (could_be_placed and leading_word is null and listing_count > 1)
