with rules as (
    select
        price_rules.*,
        cast(clock.as_of as date) as today
    from {{ ref('price_rules') }} as price_rules
    cross join {{ ref('stg_clock') }} as clock
),

-- A listing with no racket is held against its own past alone.
listings as (
    select
        latest.listing_id,
        latest.retailer,
        coalesce(feeds.shop_id, latest.retailer) as shop_id,
        coalesce(resolutions.racket_id, latest.listing_id) as product_id,
        likely.lowest as lowest_likely,
        likely.highest as highest_likely
    from {{ ref('last_sightings') }} as latest
    inner join {{ ref('resolutions') }} as resolutions on latest.listing_id = resolutions.listing_id
    left join {{ ref('stg_feeds') }} as feeds on latest.retailer = feeds.retailer
    left join {{ ref('likely_prices') }} as likely on feeds.currency = likely.currency
),

-- An answer is about the shop's price for the racket, so it holds for any SKU or feed of its.
answers as (
    select
        listings.product_id,
        listings.shop_id,
        answers.price,
        arg_max(answers.is_right, answers.price_answer_id) as is_right
    from ({{ in_force('price_answers') }}) as answers
    inner join listings on answers.listing_id = listings.listing_id
    group by all
),

-- Nothing can be in doubt where no two prices were ever a leap apart, which is most products.
uneven as (
    select listings.product_id
    from {{ ref('price_spans') }} as spans
    inner join listings on spans.listing_id = listings.listing_id
    group by listings.product_id
    having max(spans.price) > min(spans.price) * (select rules.leap_ratio from rules)
    union
    select product_id from answers
),

spans as (
    select
        listings.*,
        spans.* exclude (listing_id),
        coalesce(cast(first_run.observed_at as date), rules.today) as first_day,
        coalesce(cast(last_run.observed_at as date), rules.today) as last_day,
        cast(next_run.observed_at as date) as ended_on,
        (spans.price < listings.lowest_likely) is true as is_too_low,
        (spans.price > listings.highest_likely) is true as is_too_high,
        lead(spans.price) over story is null as is_latest,
        {{ is_within('spans.price', 'lag(spans.price) over story', 'rules.leap_ratio') }}
        is not true as starts_level
    from {{ ref('price_spans') }} as spans
    inner join listings on spans.listing_id = listings.listing_id
    semi join uneven on listings.product_id = uneven.product_id
    left join {{ ref('stg_runs') }} as first_run
        on listings.retailer = first_run.retailer and spans.first_run_number = first_run.run_number
    left join {{ ref('stg_runs') }} as last_run
        on listings.retailer = last_run.retailer and spans.last_run_number = last_run.run_number
    left join {{ ref('stg_runs') }} as next_run
        on listings.retailer = next_run.retailer and spans.last_run_number + 1 = next_run.run_number
    cross join rules
    window story as (partition by spans.listing_id order by spans.first_run_number)
),

steps as (
    select
        spans.*,
        answers.is_right,
        max(spans.first_run_number) filter (where spans.starts_level) over story as level_number,
        arg_max(spans.price, (-spans.first_run_number, spans.price))
        filter (where not spans.is_too_low and not spans.is_too_high) over shop as likely_price,
        -- Two shops can copy one supplier's slip of the decimal point.
        coalesce(
            answers.is_right,
            {{ is_within('spans.price', 'likely_price', 'rules.slip_ratio') }},
            true
        ) as can_confirm
    from spans
    left join answers using (product_id, shop_id, price)
    cross join rules
    window
        story as (partition by spans.listing_id order by spans.first_run_number),
        shop as (partition by spans.product_id, spans.retailer)
),

stocked as (
    select distinct
        spans.listing_id,
        spans.first_run_number
    from spans
    inner join {{ ref('listing_spans') }} as terms
        on spans.listing_id = terms.listing_id
            and spans.price = terms.price
            and terms.first_run_number between spans.first_run_number and spans.last_run_number
    where terms.in_stock is not false
)

select
    row_number() over (order by steps.listing_id, steps.first_run_number) as step_id,
    steps.product_id,
    steps.retailer,
    steps.shop_id,
    steps.listing_id,
    steps.first_run_number,
    steps.last_run_number,
    steps.first_day,
    steps.ended_on,
    -- While a shop shows an implausible price, other shops are compared with its last plausible
    -- one.
    greatest(steps.last_day, least(
        lead(if(steps.can_confirm, steps.first_day, null) ignore nulls) over story - 1,
        if(steps.can_confirm, steps.last_day + rules.memory_days, steps.ended_on - 1),
        rules.today
    )) as until_day,
    steps.price,
    -- A struck-out price can be mistyped too.
    if(terms.list_price <= steps.price * rules.slip_ratio, terms.list_price, null) as list_price,
    dense_rank() over (
        partition by steps.product_id, steps.retailer order by steps.level_number
    ) as level_number,
    steps.starts_level,
    steps.is_latest,
    stocked.listing_id is not null as was_in_stock,
    steps.lowest_likely,
    steps.is_too_low,
    steps.is_too_high,
    steps.is_right,
    steps.can_confirm
from steps
left join {{ ref('listing_spans') }} as terms
    on steps.listing_id = terms.listing_id and steps.first_run_number = terms.first_run_number
left join stocked
    on steps.listing_id = stocked.listing_id and steps.first_run_number = stocked.first_run_number
cross join rules
window story as (partition by steps.listing_id order by steps.first_run_number)
