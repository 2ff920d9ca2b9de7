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
    from {{ ref('stg_decisions') }} as decisions
    inner join {{ ref('coded_listings') }} as other on decisions.other_listing_id = other.listing_id
    inner join holders
        on
            other.model_key = holders.model_key
            and other.model_year is not distinct from holders.model_year
    where
        decisions.verdict = 'different' and other.verdict is null
        and not {{ stated_and_disjoint('other.barcodes', 'holders.barcodes') }}
    union
    select * from ({{ different_pairs() }})
),

shops_with_both as (
    select
        one.model_key,
        other.model_key as other_model_key,
        min(greatest(one.first_day, other.first_day)) as since_day
    from listings as one
    inner join listings as other
        on one.line = other.line and one.defining_words = other.defining_words
    where
        one.is_trusted and one.model_key != other.model_key
        and (one.model_year is null or one.model_year = other.model_year)
        and {{ listed_together('one', 'other') }}
    group by all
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
        year_matches.objection as doubt
    from listings
    inner join holders on listings.model_key = holders.model_key
    left join {{ ref('year_matches') }} as year_matches
        on
            listings.listing_id = year_matches.listing_id
            and holders.listing_id = year_matches.holder_id
),

-- A name that only adds words to another may be the same racket, worded more fully.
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
    inner join holders
        on
            lower(listings.brand) = lower(holders.brand)
            and listings.line = holders.line
            and listings.defining_words = holders.defining_words
    left join shops_with_both
        on
            listings.model_key = shops_with_both.model_key
            and holders.model_key = shops_with_both.other_model_key
    where
        listings.model_key != holders.model_key
        and not {{ each_adds_a_word('listings.model_words', 'holders.model_words') }}
        and (listings.model_year is null or listings.model_year = holders.model_year)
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
