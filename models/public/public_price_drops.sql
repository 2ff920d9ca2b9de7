{{ config(alias='price_drops') }}

-- The price may have fallen further since, so the figures are those of today's best offer.
select
    drops.racket_id,
    drops.day,
    best.retailer_name as shop,
    best.price,
    drops.previous_price,
    cast(1 - (best.price + drops.best_added_shipping) / drops.previous_price as decimal(5, 4))
        as drop_share,
    {{ percent_under('best.price + drops.best_added_shipping', 'drops.previous_price') }}
        as percent,
    drops.best_added_shipping as added_shipping
from {{ ref('price_drops') }} as drops
inner join {{ ref('best_prices') }} as best on drops.racket_id = best.racket_id
cross join {{ ref('public_edition') }} as edition
where drops.is_current and drops.day > cast(edition.as_of as date) - edition.drop_days
qualify drops.day = max(drops.day) over (partition by drops.racket_id)
