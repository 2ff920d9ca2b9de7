with rules as (
    select * from {{ ref('price_rules') }}
),

believed as (
    select
        steps.*,
        steps.has_near_price or steps.is_right is true as is_confirmed,
        {{ is_within('steps.price', 'lag(steps.price) over shop', 'rules.leap_ratio') }}
        is not true as starts_stretch
    from {{ ref('price_leaps') }} as steps
    cross join rules
    where steps.is_believed
    window shop as (
        partition by steps.product_id, steps.retailer
        order by steps.first_run_number asc, steps.price desc, steps.step_id asc
    )
),

-- A stretch is a shop's believed prices from one leap to the next, under whatever SKUs.
numbered as (
    select
        *,
        count(*) filter (where starts_stretch) over (
            partition by product_id, retailer order by first_run_number asc, price desc, step_id asc
        ) as stretch_number
    from believed
),

steps as materialized (
    select
        numbered.*,
        min(first_day) over stretch as since_day,
        bool_or(is_in_reach or is_confirmed) over stretch as was_ever_backed,
        is_in_reach or (
            price between min(price) filter (where is_confirmed) over stretch / rules.near_ratio
            and max(price) filter (where is_confirmed) over stretch * rules.near_ratio
        ) is true as is_backed,
        min(price) over stretch as lowest_price,
        max(price) over stretch as highest_price,
        any_value(price) filter (where stretch_number = 2 and starts_stretch) over shop
            as second_price
    from numbered
    cross join rules
    window
        stretch as (partition by product_id, retailer, stretch_number),
        shop as (partition by product_id, retailer)
),

far_pairs as (
    select
        step_id,
        unnest(witnesses.far_step_ids) as other_step_id
    from {{ ref('price_witnesses') }} as witnesses
    inner join steps using (step_id)
    where not steps.is_backed
),

-- Of two prices that are far apart, the one that came later must prove itself. If they came
-- together the lower must, as a false bargain does more harm than a price that is too high.
refuted as (
    select
        own.product_id,
        own.retailer,
        own.stretch_number,
        max(own.price) filter (
            where other.price > own.price
            and (other.is_confirmed or not other.is_too_high)
            and (
                other.since_day <= own.since_day
                or other.was_ever_backed
                or own.is_too_low
                -- Either a cheap racket or a lost digit. The newcomer is doubted as well.
                or (
                    not own.was_ever_backed
                    and own.price < own.lowest_likely * rules.leap_ratio
                    and own.price * rules.slip_ratio < other.price
                )
            )
        ) as low_price,
        min(own.price) filter (
            where other.price < own.price
            and not own.was_ever_backed
            -- A full price is often over twice a clearance's, but no shop leaps up to it.
            and (own.stretch_number > 1 or own.price > other.price * rules.wide_ratio)
            and (other.is_confirmed or not other.is_too_low)
            and (other.since_day < own.since_day or other.is_confirmed or own.is_too_high)
        ) as high_price
    from far_pairs
    inner join steps as own on far_pairs.step_id = own.step_id
    inner join steps as other on far_pairs.other_step_id = other.step_id
    cross join rules
    group by all
),

leaping as (
    select
        *,
        min(first_day) over (partition by listing_id, level_number) as since_day
    from {{ ref('price_leaps') }}
    qualify not is_believed
),

-- A feed that is new to the racket has no leap of its own, even where it repeats a leap in its
-- shop's other feed.
echoes as (
    select distinct steps.step_id
    from steps
    cross join rules
    inner join leaping
        on steps.product_id = leaping.product_id
            and steps.shop_id = leaping.shop_id
            and steps.retailer != leaping.retailer
    where
        steps.stretch_number = 1
        and steps.since_day >= leaping.since_day
        and steps.until_day between leaping.first_day and leaping.until_day
        and {{ is_within('steps.price', 'leaping.price', 'rules.near_ratio') }}
        and not steps.is_confirmed
),

-- A doubt also covers the similar prices of its stretch, as no other shop may have had a price on
-- their days.
judged as (
    select
        steps.step_id,
        case
            when steps.step_id in (select echoes.step_id from echoes) then 'leap'
            when steps.is_backed then null
            when steps.price <= refuted.low_price * rules.near_ratio then 'far_below'
            when steps.price * rules.near_ratio >= refuted.high_price then 'far_above'
            when steps.stretch_number > 1 or steps.was_ever_backed then null
            when steps.highest_price * rules.wide_ratio < steps.second_price then 'corrected'
            when steps.lowest_price > steps.second_price * rules.wide_ratio then 'corrected'
        end as doubt
    from steps
    left join refuted using (product_id, retailer, stretch_number)
    cross join rules
)

select
    leaps.listing_id,
    leaps.first_run_number,
    leaps.last_run_number,
    leaps.price,
    leaps.first_day,
    leaps.past_price,
    leaps.is_latest,
    case
        when leaps.is_right = false then 'slip'
        when not leaps.is_believed then 'leap'
        else judged.doubt
    end as doubt
from {{ ref('price_leaps') }} as leaps
left join judged on leaps.step_id = judged.step_id
where not leaps.is_believed or judged.doubt is not null
