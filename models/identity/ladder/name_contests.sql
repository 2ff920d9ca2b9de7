-- Listings with one name that other evidence shows to be different rackets.
with listings as (
    select * from {{ ref('coded_listings') }}
    where verdict is null and code_refusal is null
),

namesakes as (
    {{ pairs_sharing('listings', ['model_key', 'model_year'], [
        'is_trusted', 'players', 'title_codes', 'optional_words', 'has_weight', 'len(barcodes) > 0'
    ]) }}
),

pairs as (
    select
        one.listing_id,
        one.model_key,
        one.model_year,
        other.listing_id as other_listing_id,
        one.is_trusted and other.is_trusted as is_trusted,
        -- Of two feeds that may not create, the later one cannot undo the earlier one's match.
        if(
            other.is_trusted or other.retailer = one.retailer,
            other.first_day <= one.first_day, other.first_run_id < one.first_run_id
        ) as was_known,
        greatest(one.first_day, other.first_day) as since_day,
        case
            when {{ stated_and_disjoint('one.players', 'other.players') }} then 'players_differ'
            when {{ stated_and_disjoint('one.title_codes', 'other.title_codes') }}
                then 'title_codes_differ'
            when
                not one.is_trusted and not other.is_trusted
                and {{ stated_and_disjoint('one.barcodes', 'other.barcodes') }}
                then 'barcodes_differ'
            -- With no year, two barcodes are as likely two seasons as one shop's own barcode.
            when {{ stated_and_disjoint('one.barcodes', 'other.barcodes') }}
                then if(
                        one.model_year is null and one.is_trusted and other.is_trusted,
                        'several_rackets', null
                    )
            when
                not {{ listed_together('one', 'other') }} or {{ are_one_page('one', 'other') }}
                then null
            when one.optional_words != other.optional_words then 'optional_word_differs'
            when one.model_year is null then 'listed_twice'
        end as objection
    from namesakes
    inner join listings as one on namesakes.listing_id = one.listing_id
    inner join listings as other on namesakes.other_listing_id = other.listing_id
    where one.group_id != other.group_id
),

trusted_contests as (
    select
        model_key,
        model_year,
        objection,
        min(since_day) as since_day
    from pairs
    where is_trusted and objection is not null
    group by all
),

doubts as (
    -- Between trusted listings, a contest casts doubt on every namesake that came since.
    select
        listings.listing_id,
        trusted_contests.objection
    from listings
    inner join trusted_contests
        on
            listings.model_key = trusted_contests.model_key
            and listings.model_year is not distinct from trusted_contests.model_year
            and listings.first_day >= trusted_contests.since_day
    union all
    select
        listings.listing_id,
        pairs.objection
    from listings
    inner join pairs on listings.listing_id = pairs.listing_id
    where
        pairs.objection is not null
        and pairs.was_known
        and not listings.is_trusted
)

select
    listing_id,
    min(objection) as objection
from doubts
group by listing_id
