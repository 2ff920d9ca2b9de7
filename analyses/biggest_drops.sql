-- The biggest like-for-like price drops of the last `days` that can still be bought.
select
    rackets.racket_title as racket,
    drops.retailer,
    drops.day,
    drops.previous_price,
    drops.price,
    round(100 * drops.drop_share, 1) as drop_percent
from {{ ref('price_drops') }} as drops
inner join {{ ref('rackets') }} as rackets on drops.racket_id = rackets.racket_id
where
    drops.is_current
    and {{ in_scope('drops.racket_id', 'drops.retailer', 'drops.day', parameter('days', 7)) }}
qualify row_number() over (
        partition by drops.racket_id order by drops.drop_share desc, drops.day desc
    ) = 1
order by drop_percent desc, racket asc
