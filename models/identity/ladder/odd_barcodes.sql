-- Some chains put barcodes of their own on a maker's racket. Where shops give one name and year
-- several, only the usual one speaks for it.
with listings as (
    select * from {{ ref('coded_listings') }}
    where is_trusted and verdict is null and code_refusal is null and len(barcodes) > 0
),

feeds as (
    select
        model_key,
        model_year,
        group_id,
        retailer,
        shop_id,
        min(first_day) as first_day,
        bool_or(has_published_page) is true as has_published_page,
        -- A feed that lists two barcodes under one name is selling two rackets.
        count(*) over (partition by model_key, model_year, retailer) > 1 as has_twin
    from listings
    group by model_key, model_year, group_id, retailer, shop_id
),

odd_groups as (
    select
        model_key,
        model_year,
        group_id
    from feeds
    group by model_key, model_year, group_id
    qualify
        not bool_or(has_twin)
        and row_number() over (
            partition by model_key, model_year
            order by
                not bool_or(has_published_page), -count(distinct shop_id), min(first_day), group_id
        ) > 1
)

select listings.listing_id
from listings
inner join odd_groups
    on
        listings.group_id = odd_groups.group_id
        and listings.model_key = odd_groups.model_key
        and listings.model_year is not distinct from odd_groups.model_year
