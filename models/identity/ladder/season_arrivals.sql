-- An undated title that arrives with a season's models may be one of them, whatever year the
-- catalogue knows its name in.
with listings as (
    select * from {{ ref('coded_listings') }}
),

-- A limited edition often comes early, and opens no season.
launches as (
    select
        lower(brand) as brand,
        model_year,
        if(is_trusted, null, retailer) as untrusted_source,
        min(year_day) as since_day
    from listings
    where model_year is not null and not is_edition
    group by all
),

-- A code shows that its listings are as old as the first of them.
firsts as (
    select * from listings
    where model_year is null
    qualify row_number() over (
            partition by group_id order by first_day, is_new_arrival, listing_id
        ) = 1
),

arrivals as (
    select * from firsts
    where
        is_new_arrival
        -- A feed's first run holds mostly older stock, until the brand's next season is out.
        or exists (
            select 1 from launches
            where
                launches.brand = lower(firsts.brand)
                and launches.model_year = firsts.first_season
                and launches.model_year > year(firsts.first_day)
                and launches.since_day <= firsts.first_day
                and coalesce(launches.untrusted_source, firsts.retailer) = firsts.retailer
        )
)

select
    listings.listing_id,
    arrivals.first_season as season
from listings
inner join arrivals on listings.group_id = arrivals.group_id
