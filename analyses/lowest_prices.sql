-- Rackets at their lowest price, at the same shops, over the days that the site's verdict covers.
select
    rackets.racket_title as racket,
    verdicts.price,
    verdicts.usual_price,
    round(100 * (1 - verdicts.price / verdicts.usual_price), 1) as percent_under_usual,
    verdicts.covered_days,
    array_to_string(verdicts.shops, ', ') as shops
from {{ ref('price_verdicts') }} as verdicts
inner join {{ ref('rackets') }} as rackets on verdicts.racket_id = rackets.racket_id
inner join {{ ref('best_prices') }} as best on verdicts.racket_id = best.racket_id
where verdicts.verdict = 'lowest' and {{ in_scope('verdicts.racket_id', 'best.retailer') }}
order by percent_under_usual desc, racket asc
