{{ config(alias='price_drops') }}

select
    drops.racket_id,
    drops.day,
    drops.retailer_name as shop,
    drops.price,
    drops.previous_price,
    drops.drop_share,
    drops.percent
from {{ ref('price_drops') }} as drops
cross join {{ ref('public_edition') }} as edition
where drops.is_current and drops.day > cast(edition.as_of as date) - edition.drop_days
qualify drops.day = max(drops.day) over (partition by drops.racket_id)
