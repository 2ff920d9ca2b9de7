with listings as (
    select
        parts.*,
        resolutions.racket_id,
        resolutions.refusal,
        resolutions.near_racket_ids,
        shown.image_url,
        coalesce(shown.status, 'stale') as status,
        if(shown.status = 'live' and {{ is_buyable_price('shown') }}, shown.price, null)
            as buyable_price
    from {{ ref('listing_parts') }} as parts
    inner join {{ ref('resolutions') }} as resolutions on parts.listing_id = resolutions.listing_id
    left join {{ ref('listing_states') }} as shown
        on parts.listing_id = shown.listing_id and shown.is_current
),

kept_apart as (
    select
        listing_id,
        list(distinct other_listing_id order by other_listing_id) as other_listing_ids
    from {{ ref('different_listings') }}
    group by listing_id
),

-- Nobody is asked about a listing that its shop has dropped, or that is in doubt with its category.
declined as (
    select
        listings.*,
        to_json(struct_pack(
            listings.model_key, listings.model_year, listings.players, kept_apart.other_listing_ids
        )) as reading
    from listings
    inner join {{ ref('refusals') }} as refusals on listings.refusal = refusals.refusal
    left join kept_apart on listings.listing_id = kept_apart.listing_id
    anti join {{ ref('doubted_listings') }} as doubted on listings.listing_id = doubted.listing_id
    where listings.racket_id is null and refusals.is_question and listings.status != 'stale'
),

-- Titles that read alike are one question, unless something tells their listings apart. Then only
-- an equal code holds them together or, with no code, an equal price.
grouped as (
    select
        *,
        count(distinct barcodes) filter (where barcodes != []) over alike > 1 as has_two_barcodes,
        count(distinct part_number) over alike > 1 as has_two_part_numbers,
        -- With no year, one shop's two listings may be two seasons.
        model_year is null and count(distinct retailer) over alike < count(*) over alike
            as has_one_shop_twice,
        case
            when not (has_two_barcodes or has_two_part_numbers or has_one_shop_twice) then ''
            when barcodes != [] then array_to_string(barcodes, ' ')
            else coalesce(part_number, cast(buyable_price as varchar), listing_id)
        end as told_apart_by
    from declined
    window alike as (partition by reading)
),

members as (
    select
        *,
        -- The id changes with the members, so a skipped question returns when there is news.
        'q' || left(md5(string_agg(listing_id, ' ' order by listing_id) over (
            partition by reading, told_apart_by
        )), 12) as side_id
    from grouped
    union all by name
    select
        *,
        racket_id as side_id
    from listings
    where racket_id is not null
),

sides as (
    select
        side_id,
        any_value(racket_id) as racket_id,
        -- The oldest trusted listing represents the group.
        first(
            struct_pack(
                title, brand, model_words, defining_words, generations, variants, colours,
                model_year, refusal
            )
            order by not may_create, first_seen_at, item_id
        ) as speaker,
        list(listing_id order by not may_create, first_seen_at, item_id) as listing_ids,
        list(distinct retailer order by retailer) as retailers,
        list_sort(list_distinct(flatten(list(barcodes)))) as barcodes,
        list_sort(list_distinct(list(part_number))) as part_numbers,
        list_sort(list_distinct(flatten(list(near_racket_ids)))) as near_racket_ids,
        bool_or(may_create) as may_create,
        count(*) filter (where status = 'live') as live_offers,
        min(buyable_price) as lowest_price,
        arg_min(image_url, item_id) as image_url,
        min(first_seen_at) as first_seen_at
    from members
    group by side_id
)

select
    sides.* exclude (speaker),
    rackets.founder_listing_id,
    speaker.refusal,
    speaker.defining_words,
    speaker.generations,
    speaker.variants,
    speaker.colours,
    coalesce(rackets.brand, speaker.brand) as brand,
    coalesce(rackets.model_words, speaker.model_words) as model_words,
    coalesce(rackets.model_year, speaker.model_year) as model_year,
    coalesce(rackets.racket_title, speaker.title) as title
from sides
left join {{ ref('rackets') }} as rackets on sides.racket_id = rackets.racket_id
