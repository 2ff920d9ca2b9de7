with members as (
    select * from {{ ref('racket_members') }}
),

summaries as (
    select
        racket_id,
        any_value(listing_id) filter (where is_founder) as founder_listing_id,
        min(first_seen_at) as first_seen_at,
        count(distinct model_year) filter (where rung != 'operator') > 1
        or count(distinct variants) filter (where rung != 'operator') > 1 as contradicts_itself
    from members
    where is_trusted
    group by racket_id
),

-- The latest photo from a trusted feed, or from a listing that the operator made a racket.
photos as (
    select
        members.racket_id,
        arg_min(items.image_url, (
            -epoch(cast(members.last_seen_at as date)), not members.is_trusted, members.standing
        )) as image_url
    from members
    inner join {{ ref('stg_items') }} as items on members.item_id = items.item_id
    left join {{ ref('stg_feeds') }} as feeds on members.retailer = feeds.retailer
    where feeds.trust_specifications or (members.is_trusted and not members.may_create)
    group by members.racket_id
),

stated_photos as (
    select
        racket_id,
        value as image_url
    from {{ ref('racket_facts') }}
    where attribute = 'photo'
),

rackets as (
    select
        summaries.*,
        years.model_year,
        years.trusted_year,
        coalesce(stated_photos.image_url, photos.image_url) as image_url,
        coalesce(leaders.brand, 'Unknown brand') as brand,
        coalesce(renamed.name, voted.name, leaders.name, leaders.title) as name,
        coalesce(leaders.model_key, summaries.racket_id) as model_key,
        leaders.model_words,
        leaders.line,
        spellings.players,
        spellings.spellings,
        if(renamed.name is null, leaders.model_key, null) as unchanged_key
    from summaries
    inner join members as leaders
        on summaries.racket_id = leaders.racket_id and leaders.standing = 1
    inner join {{ ref('racket_years') }} as years on summaries.racket_id = years.racket_id
    inner join {{ ref('racket_spellings') }} as spellings
        on summaries.racket_id = spellings.racket_id
    left join {{ ref('voted_names') }} as voted on summaries.racket_id = voted.racket_id
    left join photos on summaries.racket_id = photos.racket_id
    left join stated_photos on summaries.racket_id = stated_photos.racket_id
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
        -- A rename can settle an ambiguity, and can also give two rackets the same name.
        when count(unchanged_key) over (partition by brand, unchanged_key, model_year) > 1
            or count(*) over (partition by lower(racket_title)) > 1
            then 'has_namesake'
    end as ambiguity,
    ambiguity is not null as is_ambiguous,
    -- The fingerprint leaves out the name and any year from another feed, so that a change in
    -- either does not make research lapse.
    md5(concat_ws('|', model_key, trusted_year)) as identity_fingerprint,
    players,
    list_filter(spellings, lambda spelling: lower(spelling) != lower(name)) as aliases
from rackets
