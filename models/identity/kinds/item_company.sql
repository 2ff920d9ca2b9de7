-- A listing counts once in a category, as it first stood there. Nothing that arrives on a later
-- day changes these figures, so a later feed takes no sign away.
with members as (
    select * from {{ ref('item_evidence') }}
    qualify row_number() over (
            partition by listing_id, category order by first_run_number, item_id
        ) = 1
),

arrivals as (
    select
        retailer,
        category,
        first_day,
        count(*) as listings,
        count(*) filter (where kind = 'racket') as unread,
        count(*) filter (where kind not in ('racket', 'pack', 'used')) as others,
        count(*) filter (where kind = 'other_sport' or objection = 'other_sport') as other_sports,
        count(objection) as strays,
        count(own_sign) as signed,
        count(*) filter (where kind = 'racket' and (own_sign is not null or is_known_line))
            as named,
        count(*) filter (where kind = 'racket' and is_dear) as dear,
        count(*) filter (where is_in_racket_category) as filed_as_rackets
    from members
    group by retailer, category, first_day
),

days as (
    select distinct
        retailer,
        category,
        first_day
    from {{ ref('item_evidence') }}
),

totals as (
    select
        retailer,
        category,
        first_day,
        sum(listings) over feed as feed_listings,
        sum(unread) over feed as feed_unread,
        sum(others) over feed as feed_others,
        sum(strays) over feed as feed_strays,
        sum(filed_as_rackets) over feed > 0 as has_racket_category,
        sum(listings) over shelf as shelf_listings,
        sum(unread) over shelf as shelf_unread,
        sum(other_sports) over shelf as shelf_other_sports,
        sum(signed) over shelf as shelf_signed,
        sum(named) over shelf as shelf_named,
        sum(dear) over shelf as shelf_dear
    from days
    left join arrivals using (retailer, category, first_day)
    window
        feed as (partition by retailer order by first_day),
        shelf as (partition by retailer, category order by first_day)
)

select
    totals.retailer,
    totals.category,
    totals.first_day,
    totals.has_racket_category,
    feed_others + feed_strays >= rules.min_others as has_other_products,
    has_other_products and feed_others + feed_strays > rules.max_other_share * feed_listings
        as is_whole_shop,
    feed_strays >= rules.min_others and feed_strays > rules.max_other_share * feed_unread
        as has_unknown_products,
    shelf_other_sports >= rules.min_others
    and shelf_other_sports >= rules.min_other_sport_share * shelf_listings as has_other_sports,
    shelf_signed > 0 as has_signed,
    shelf_named >= rules.min_named as has_many_named,
    shelf_named >= rules.min_racket_share * shelf_unread as is_mostly_named,
    shelf_dear >= rules.min_racket_share * shelf_unread as is_mostly_dear
from totals
cross join {{ ref('kind_rules') }} as rules
