with recursive contents as (
    select
        run_id,
        bit_xor(hash(item_id, price, list_price, sale_price, shipping, in_stock)) as content
    from {{ source('raw', 'sightings') }}
    group by run_id
),

-- The same items again, under a new date or in another order, do not show that anyone looked.
changed_runs as (
    select
        runs.retailer,
        runs.run_number,
        cast(runs.observed_at as date) as day
    from {{ ref('stg_runs') }} as runs
    inner join contents on runs.sightings_run_id = contents.run_id
    where runs.is_good
    qualify contents.content != lag(contents.content) over (
            partition by runs.retailer order by runs.run_number
        )
),

-- A crawl may list an item for days without reading its page again.
last_reads as (
    select
        listing_id,
        max(last_run_number) as run_number
    from {{ ref('listing_spans') }}
    group by listing_id
),

steps as materialized (
    select
        steps.*,
        witnesses.has_near_price is true as has_near_price,
        witnesses.is_in_reach is true as is_in_reach,
        witnesses.has_rival_in_reach is true as has_rival_in_reach,
        (changed_runs.day > steps.first_day) is true as is_kept
    from {{ ref('price_steps') }} as steps
    left join {{ ref('price_witnesses') }} as witnesses on steps.step_id = witnesses.step_id
    left join last_reads on steps.listing_id = last_reads.listing_id
    asof left join changed_runs
        on steps.retailer = changed_runs.retailer
            and least(steps.last_run_number, last_reads.run_number) >= changed_runs.run_number
),

-- A price is held against the last one that was believed, so each round takes a shop's next level.
rounds as (
    -- A shop's first prices have no earlier one, so they are compared with the highest of them.
    select
        steps.* replace (0 as level_number, 0 as last_run_number),
        cast(null as struct(price decimal(12, 2), is_unlikely boolean)) as past,
        cast(null as decimal(12, 2)) as highest_known,
        not is_too_high as is_believed
    from steps
    qualify first_run_number = min(first_run_number) over (partition by product_id, retailer)
    union all
    select
        steps.*,
        pasts.past,
        pasts.highest_known,
        -- Within a level, what follows a believed price is no leap.
        steps.is_right is not false and bool_or(case
            when steps.is_right is not null then steps.is_right
            when pasts.past is null or steps.has_near_price then true
            when {{ is_within('steps.price', 'pasts.past.price', 'rules.leap_ratio') }} then true
            -- A sale has ended.
            when steps.price between pasts.past.price and pasts.highest_known * rules.near_ratio
                then true
            -- A first price that was a typo has been mended.
            when steps.has_rival_in_reach and steps.price > pasts.past.price * rules.slip_ratio
                then true
            when pasts.past.is_unlikely and not steps.is_too_low and not steps.is_too_high
                then steps.has_rival_in_reach or steps.is_kept
            when not steps.is_kept then false
            when steps.has_rival_in_reach then true
            -- If there are other shops after all, `price_doubts` finds it far from them.
            else {{ is_within('steps.price', 'pasts.past.price', 'rules.wide_ratio') }}
        end) over (partition by steps.listing_id order by steps.first_run_number) as is_believed
    from (
        select
            product_id,
            retailer,
            level_number,
            coalesce(arg_max(
                { 'price': price, 'is_unlikely': is_too_low or is_too_high },
                (last_run_number, price)
            ) filter (where is_believed), any_value(past)) as past,
            greatest(
                max(greatest(price, list_price)) filter (where is_believed and not is_too_high),
                any_value(highest_known)
            ) as highest_known
        from rounds
        group by product_id, retailer, level_number
    ) as pasts  -- noqa: ST05
    inner join steps
        on pasts.product_id = steps.product_id
            and pasts.retailer = steps.retailer
            and pasts.level_number + 1 = steps.level_number
    cross join {{ ref('price_rules') }} as rules
)

select
    * exclude (past, highest_known),
    if(level_number > 1 or not is_believed, past.price, null) as past_price
from rounds
where level_number > 0
