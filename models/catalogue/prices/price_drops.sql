with rules as (
    select
        price_rules.*,
        100 - price_rules.min_change_percent as kept_percent,
        cast(clock.as_of as date) - price_rules.verdict_days as kept_after
    from {{ ref('price_rules') }} as price_rules
    cross join {{ ref('stg_clock') }} as clock
),

recent_spans as materialized (
    select
        racket_id,
        listing_id,
        name_hash,
        has_todays_name,
        first_day,
        last_day,
        price,
        shipping,
        is_price_suspect,
        may_be_true,
        is_buyable
    from {{ ref('offer_spans') }}
    where last_day > (select rules.kept_after - rules.drop_days from rules)
),

spans as (
    select * from recent_spans
    where is_buyable
),

-- An offer that has just appeared, come back into stock or changed its name has dropped nothing.
cuts as materialized (
    select
        spans.*,
        spans.first_day - rules.drop_days as since_day,
        rules.kept_percent,
        lag(spans.shipping) over story as shipping_before
    from spans
    cross join rules
    window story as (partition by spans.listing_id order by spans.first_day)
    qualify spans.first_day > rules.kept_after
        and lag(spans.last_day) over story >= since_day
        and lag(spans.name_hash) over story = spans.name_hash
        and spans.price * 100 <= lag(spans.price) over story * rules.kept_percent
),

-- One cut a day can be the racket's lowest price. Of equal ones, the best offer's is kept.
lowest_cuts as (
    select cuts.*
    from cuts
    inner join {{ ref('offer_prices') }} as offers on cuts.listing_id = offers.listing_id
    qualify row_number() over (
            partition by cuts.racket_id, cuts.first_day
            order by
                cuts.price asc, offers.is_best desc, offers.is_counted desc, cuts.listing_id asc
        ) = 1
),

-- Measuring from the lowest earlier price, not from yesterday's, means that a shop cannot make a
-- drop by raising its price first.
falls as (
    select
        cuts.racket_id,
        cuts.first_day as day,
        cuts.listing_id,
        cuts.has_todays_name,
        cuts.price,
        cuts.shipping,
        cuts.shipping_before,
        cuts.kept_percent,
        min(other.price) filter (where other.first_day < cuts.first_day) as previous_price,
        min({{ with_shipping_of('other', 'cuts') }}) filter (
            where other.first_day < cuts.first_day
        ) as previous_with_shipping
    from lowest_cuts as cuts
    inner join spans as other
        on cuts.racket_id = other.racket_id
            and cuts.first_day >= other.first_day
            and cuts.since_day <= other.last_day
    group by all
    having cuts.price = min(other.price)
        and cuts.price * 100 <= least(previous_price, previous_with_shipping) * cuts.kept_percent
),

-- A drop is over once its price has gone back up, even if it has come down again since.
rebounds as (
    select distinct
        falls.racket_id,
        falls.day
    from falls
    inner join recent_spans as later
        on falls.listing_id = later.listing_id and falls.day < later.first_day
    where
        not later.is_price_suspect
        and greatest(later.price, {{ with_shipping_of('later', 'falls') }}) > falls.price
),

-- A price in doubt may be a real clearance, and the lowest before would then be untrue.
unsure as (
    select distinct
        falls.racket_id,
        falls.day
    from falls
    cross join rules
    inner join recent_spans as doubted
        on falls.racket_id = doubted.racket_id
            and falls.day between doubted.first_day and doubted.last_day + rules.drop_days
    where
        doubted.may_be_true
        and doubted.price between falls.previous_price / rules.wide_ratio and falls.previous_price
        and (doubted.listing_id != falls.listing_id or doubted.price < falls.price)
),

-- Pages show the best price, so a drop is current only while it is true of that one. Another
-- shop's will do if that shop has made a cut of its own since.
latest_cuts as (
    select
        listing_id,
        max(first_day) as day,
        arg_max(price, first_day) as price,
        arg_max(shipping_before, first_day) as shipping_before
    from cuts
    where has_todays_name
    group by listing_id
),

judged as (
    select
        falls.*,
        offers.retailer,
        offers.retailer_name,
        best.price as best_price,
        (
            rebounds.day is null
            and falls.has_todays_name
            and offers.is_counted
            and greatest(offers.price, {{ with_shipping_of('offers', 'falls') }}) <= falls.price
            and (offers.is_best or (best_cuts.day >= falls.day and best.price <= best_cuts.price))
        ) is true as is_current,
        greatest(falls.shipping - falls.shipping_before, 0) as added_shipping,
        greatest(
            best.shipping - if(offers.is_best, falls.shipping_before, best_cuts.shipping_before), 0
        ) as best_added_shipping
    from falls
    inner join {{ ref('offer_prices') }} as offers on falls.listing_id = offers.listing_id
    left join {{ ref('offer_prices') }} as best on falls.racket_id = best.racket_id and best.is_best
    left join latest_cuts as best_cuts on best.listing_id = best_cuts.listing_id
    anti join unsure on falls.racket_id = unsure.racket_id and falls.day = unsure.day
    left join rebounds on falls.racket_id = rebounds.racket_id and falls.day = rebounds.day
)

select
    racket_id,
    day,
    listing_id,
    retailer,
    retailer_name,
    price,
    previous_price,
    added_shipping,
    cast(1 - (price + added_shipping) / previous_price as decimal(5, 4)) as drop_share,
    {{ percent_under('price + added_shipping', 'previous_price') }} as percent,
    is_current
    and (best_price + best_added_shipping) * 100 <= previous_price * kept_percent as is_current,
    best_added_shipping
from judged
where (price + added_shipping) * 100 <= previous_price * kept_percent
