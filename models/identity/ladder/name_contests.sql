-- Namesakes that the name cannot tell apart, and something else does.
with listings as (
    select * from {{ ref('coded_listings') }}
    where verdict is null
),

pairs as (
    select
        one.listing_id,
        one.model_key,
        one.model_year,
        other.listing_id as other_listing_id,
        one.is_trusted and other.is_trusted as is_trusted,
        greatest(one.first_day, other.first_day) as since_day,
        case
            when {{ stated_and_disjoint('one.players', 'other.players') }} then 'players_differ'
            when {{ stated_and_disjoint('one.title_codes', 'other.title_codes') }}
                then 'title_codes_differ'
            when
                not one.is_trusted and not other.is_trusted
                and {{ stated_and_disjoint('one.barcodes', 'other.barcodes') }}
                then 'barcodes_differ'
            when
                one.model_year is null
                and {{ listed_together('one', 'other') }}
                and not {{ are_one_page('one', 'other') }}
                and not {{ stated_and_disjoint('one.barcodes', 'other.barcodes') }}
                then 'listed_twice'
        end as objection
    from listings as one
    inner join listings as other
        on
            one.model_key = other.model_key
            and one.model_year is not distinct from other.model_year
            and one.group_id != other.group_id
)

-- Between trusted listings, a contest casts doubt on every namesake that came since.
select
    listings.listing_id,
    min(pairs.objection) as objection
from listings
inner join pairs
    on
        listings.model_key = pairs.model_key
        and listings.model_year is not distinct from pairs.model_year
        and listings.first_day >= pairs.since_day
where
    pairs.objection is not null
    and (pairs.is_trusted or (pairs.listing_id = listings.listing_id and not listings.is_trusted))
group by listings.listing_id
