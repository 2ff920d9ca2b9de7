{{ config(materialized='quick_view') }}

with listings as (
    select * from {{ ref('coded_listings') }}
    where verdict is null
),

holders as (
    select * from {{ ref('name_holders') }}
),

holders_of_name as (
    {{ holders_of_name('listings', 'holders') }}
)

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
