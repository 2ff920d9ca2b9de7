{{ config(materialized='quick_view') }}

with listings as (
    select * from {{ ref('coded_listings') }}
    where verdict is null
),

holders as (
    select * from {{ ref('name_holders') }}
),

near_holders as materialized (
    select * from {{ ref('near_name_holders') }}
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
)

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
    -- Of two trusted listings that came on one day, only the one with no year or the less usual
    -- wording is in doubt.
    and (
        not listings.is_trusted
        or holders.first_day < listings.first_day
        or (listings.model_year is null and holders.model_year is not null)
        or holders.wording_rank < listings.wording_rank
    )
