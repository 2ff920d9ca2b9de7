with listings as (
    select * from {{ ref('coded_listings') }}
    where verdict is null
),

holders as (
    select * from {{ ref('name_holders') }}
),

rejected as (
    select
        decisions.listing_id,
        holders.listing_id as holder_id
    from {{ ref('different_listings') }} as decisions
    inner join {{ ref('coded_listings') }} as other on decisions.other_listing_id = other.listing_id
    inner join holders
        on
            other.model_key = holders.model_key
            and other.model_year is not distinct from holders.model_year
    where
        other.verdict is null
        and not {{ stated_and_disjoint('other.barcodes', 'holders.barcodes') }}
    union
    select * from ({{ different_pairs() }})
),

holders_of_name as (
    {{ holders_of_name('listings', 'holders') }}
),

namesakes as (
    select
        listings.listing_id,
        holders.listing_id as holder_id,
        holders.first_day as holder_first_day,
        if(
            listings.model_year is not distinct from holders.model_year, 'same_name', 'other_year'
        ) as likeness,
        case
            when listings.model_year != holders.model_year then 'years_differ'
            when {{ stated_and_disjoint('listings.barcodes', 'holders.barcodes') }}
                then 'barcodes_differ'
            when
                {{ is_later_season('holders', 'listings') }}
                or {{ is_later_season('listings', 'holders') }}
                then 'later_season'
        end as ruled_out_by,
        if(
            listings.model_year is null
            and holders.model_year is null
            and arrivals.season > holders.first_season,
            'may_be_next_season', year_matches.objection
        ) as doubt
    from holders_of_name
    inner join listings on holders_of_name.listing_id = listings.listing_id
    inner join holders on holders_of_name.holder_id = holders.listing_id
    left join {{ ref('season_arrivals') }} as arrivals on listings.listing_id = arrivals.listing_id
    left join {{ ref('year_matches') }} as year_matches
        on
            listings.listing_id = year_matches.listing_id
            and holders.listing_id = year_matches.holder_id
),

wordings as (
    select
        line as family,
        model_words as words
    from listings
    union
    select
        line as family,
        model_words as words
    from holders
),

-- A name that only adds words to another may be the same racket, worded more fully.
nested_names as (
    select distinct
        unnest([fewer_words, more_words]) as model_words,
        unnest([more_words, fewer_words]) as other_model_words
    from ({{ nested_names('wordings') }}) as nested
),

names as (
    select distinct
        model_key,
        model_words,
        brand,
        line,
        defining_words
    from listings
),

stand_ins as (
    {{ holder_stand_ins('holders') }}
),

-- The steps are materialized, or the planner would start by joining every two names of a line.
near_wordings as materialized (
    select
        names.*,
        nested_names.other_model_words
    from names
    inner join nested_names on names.model_words = nested_names.model_words
),

near_holders as materialized (
    select
        names.*,
        holders.listing_id as holder_id,
        holders.model_key as holder_key
    from near_wordings as names
    inner join stand_ins as holders
        on
            names.other_model_words = holders.model_words
            and lower(names.brand) = lower(holders.brand)
            and names.line = holders.line
            and names.defining_words = holders.defining_words
    where names.model_key != holders.model_key
    -- A short name can lie inside any number of others, and the oldest few raise the same doubt.
    qualify dense_rank() over (
            partition by names.model_key, holders.model_year
            order by holders.first_day, holders.oddness, holders.listing_id
        ) <= 50
),

stays as (
    select distinct
        model_key,
        model_year,
        line,
        defining_words,
        retailer,
        is_trusted,
        first_day,
        first_seen_at,
        last_seen_at
    from listings
),

near_stays as materialized (
    select
        stays.*,
        near_holders.holder_key
    from near_holders
    inner join stays on near_holders.model_key = stays.model_key
    where stays.is_trusted
),

shops_with_both as (
    select
        one.model_key,
        other.model_key as other_model_key,
        min(greatest(one.first_day, other.first_day)) as since_day
    from near_stays as one
    inner join stays as other
        on
            one.holder_key = other.model_key
            and one.line = other.line
            and one.defining_words = other.defining_words
    where
        (one.model_year is null or one.model_year = other.model_year)
        and {{ listed_together('one', 'other') }}
    group by all
),

near_names as (
    select
        listings.listing_id,
        holders.listing_id as holder_id,
        holders.first_day as holder_first_day,
        'near_name' as likeness,
        case
            when {{ stated_and_disjoint('listings.barcodes', 'holders.barcodes') }}
                then 'barcodes_differ'
            when shops_with_both.since_day <= listings.first_day then 'shop_sells_both'
        end as ruled_out_by,
        case
            when listings.unknown_words != holders.unknown_words then 'unknown_word'
            when listings.generations != holders.generations then 'generation_unstated'
            else 'colour_unstated'
        end as doubt
    from listings
    inner join near_holders
        on
            listings.model_key = near_holders.model_key
            and listings.model_words = near_holders.model_words
            and listings.brand = near_holders.brand
            and listings.line = near_holders.line
            and listings.defining_words = near_holders.defining_words
    inner join holders on near_holders.holder_id = holders.listing_id
    left join shops_with_both
        on
            listings.model_key = shops_with_both.model_key
            and holders.model_key = shops_with_both.other_model_key
    where
        (listings.model_year is null or listings.model_year = holders.model_year)
        -- Of two that came on one day, the odd or the vaguer title waits.
        and (
            not listings.is_trusted
            or holders.first_day < listings.first_day
            or (listings.model_year is null and holders.model_year is not null)
            or holders.oddness < listings.oddness
        )
),

matches as (
    select * from namesakes
    union all
    select * from near_names
)

select
    matches.listing_id,
    matches.holder_id,
    matches.holder_first_day,
    matches.likeness,
    if(rejected.listing_id is not null, 'not_the_same', matches.ruled_out_by) as ruled_out_by,
    matches.doubt
from matches
left join rejected
    on
        matches.listing_id = rejected.listing_id
        and matches.holder_id = rejected.holder_id
        and matches.listing_id != matches.holder_id
