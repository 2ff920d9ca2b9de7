with members as (
    select
        listings.*,
        resolutions.racket_id,
        resolutions.is_founder,
        resolutions.is_own,
        resolutions.rung,
        items.image_url,
        feeds.trust_specifications
    from {{ ref('ladder_listings') }} as listings
    inner join {{ ref('resolutions') }} as resolutions
        on listings.listing_id = resolutions.listing_id
    inner join {{ ref('stg_items') }} as items on listings.item_id = items.item_id
    left join {{ ref('stg_feeds') }} as feeds on listings.retailer = feeds.retailer
    where resolutions.racket_id is not null
),

-- A feed that may not create names no racket, and a title that the operator overruled comes last.
speakers as (
    select
        *,
        row_number() over (
            partition by racket_id
            order by
                not is_own, brand is null, len(unknown_words),
                first_run_id, listing_id
        ) as standing
    from members
    where is_trusted or is_founder
),

summaries as (
    select
        racket_id,
        any_value(listing_id) filter (where is_founder) as founder_listing_id,
        arg_min(model_year, standing) as model_year,
        min(first_seen_at) as first_seen_at,
        count(distinct model_year) filter (where rung != 'operator') > 1
        or count(distinct variants) filter (where rung != 'operator') > 1 as contradicts_itself
    from speakers
    group by racket_id
),

-- The latest photo from a trusted feed, or from a listing that the operator made a racket.
photos as (
    select
        members.racket_id,
        arg_min(members.image_url, (
            -epoch(cast(members.last_seen_at as date)), speakers.standing, members.listing_id
        )) as image_url
    from members
    left join speakers on members.listing_id = speakers.listing_id
    where members.trust_specifications or (speakers.standing is not null and not members.may_create)
    group by members.racket_id
),

stated as (
    select
        racket_id,
        any_value(try_cast(value as integer)) filter (where attribute = 'year') as model_year,
        any_value(value) filter (where attribute = 'photo') as image_url
    from {{ ref('racket_facts') }}
    group by racket_id
),

rackets as (
    select
        summaries.* replace (coalesce(stated.model_year, summaries.model_year) as model_year),
        coalesce(stated.image_url, photos.image_url) as image_url,
        coalesce(speakers.brand, 'Unknown brand') as brand,
        coalesce(renamed.name, speakers.name, speakers.title) as name,
        coalesce(speakers.model_key, summaries.racket_id) as model_key,
        speakers.model_words,
        speakers.line,
        if(renamed.name is null, speakers.model_key, null) as unchanged_key
    from summaries
    inner join speakers on summaries.racket_id = speakers.racket_id and speakers.standing = 1
    left join photos on summaries.racket_id = photos.racket_id
    left join stated on summaries.racket_id = stated.racket_id
    left join {{ ref('racket_renames') }} as renamed on summaries.racket_id = renamed.racket_id
)

select
    racket_id,
    brand,
    name,
    model_year,
    concat_ws(' ', brand, name, model_year) as racket_title,
    model_key,
    model_words,
    line,
    founder_listing_id,
    image_url,
    first_seen_at,
    case
        when contradicts_itself then 'listings_contradict'
        -- A new name can tell two namesakes apart, and can also make two.
        when count(unchanged_key) over (partition by brand, unchanged_key, model_year) > 1
            or count(*) over (partition by lower(racket_title)) > 1
            then 'has_namesake'
    end as ambiguity,
    ambiguity is not null as is_ambiguous,
    md5(concat_ws('|', model_key, model_year)) as identity_fingerprint
from rackets
