with days as (
    select
        step_id,
        product_id,
        retailer,
        shop_id,
        price,
        starts_level,
        is_too_high,
        is_right,
        can_confirm,
        was_in_stock,
        ended_on,
        {{ each_day('first_day', 'until_day') }} as day
    from {{ ref('price_steps') }}
),

-- A shop's lowest and highest stand for all its prices of a day, however many listings it has.
shop_prices as (
    select
        product_id,
        retailer,
        shop_id,
        day,
        can_confirm,
        was_in_stock,
        (day >= ended_on) is true as has_ended,
        unnest(list_distinct([
            min({ 'price': price, 'step_id': step_id }), max({ 'price': price, 'step_id': step_id })
        ])) as said
    from days
    where is_right is not false
    group by product_id, retailer, shop_id, day, can_confirm, was_in_stock, has_ended
),

pairs as (
    select
        days.step_id,
        others.said.step_id as other_step_id,
        -- A price that nobody can pay may be a deposit, an old clearance or a typo taken back.
        others.was_in_stock and not others.has_ended as is_payable,
        {{ is_within('days.price', 'others.said.price', 'rules.leap_ratio') }} as is_within_a_leap,
        -- A shop's other feed can show that a price is wrong, but may only have copied a slip.
        others.can_confirm and days.shop_id != others.shop_id as can_back,
        can_back
        and is_payable
        and (days.day >= days.ended_on) is not true
        and {{ is_within('days.price', 'others.said.price', 'rules.near_ratio') }} as is_near,
        can_back
        and is_within_a_leap
        and (is_payable or not days.starts_level) as is_in_reach,
        not is_within_a_leap
        and (is_payable or others.said.price > days.price or days.is_too_high) as is_far
    from days
    inner join shop_prices as others
        on days.product_id = others.product_id
            and days.day = others.day
            and days.retailer != others.retailer
    cross join {{ ref('price_rules') }} as rules
)

select
    step_id,
    bool_or(is_near) as has_near_price,
    bool_or(is_in_reach) as is_in_reach,
    bool_or(is_in_reach and is_payable) as has_rival_in_reach,
    list(distinct other_step_id order by other_step_id) filter (where is_far) as far_step_ids
from pairs
group by step_id
