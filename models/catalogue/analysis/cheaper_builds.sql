{{ config(materialized='quick_view') }}

with builds as (
    select
        rackets.* exclude (stated),
        [
            rackets.stated[name].value for name in string_split(rules.same_build_needs, '|')
        ] as needed_values,
        dense_rank() over (order by rackets.age_group, needed_values) as shelf,
        rackets.price * choosing.min_price_percent / 100 as least_price,
        rackets.model_year - choosing.max_years_older as earliest_year
    from {{ ref('comparable_rackets') }} as rackets
    cross join {{ ref('analysis_rules') }} as rules
    cross join {{ ref('choosing_rules') }} as choosing
    where rackets.price is not null and list_count(needed_values) = len(needed_values)
),

shelves as materialized (
    select
        *,
        row_number() over (partition by shelf order by price, racket_id) as place
    from builds
),

price_places as (
    select
        shelf,
        price,
        min(place) as place
    from shelves
    group by shelf, price
),

-- A racket is held against a fixed number on its shelf, so the work grows in step with the market.
searches as (
    select
        shelves.* exclude (place),
        unnest(range(
            cheapest.place, least(cheapest.place + rules.most_builds_tried, shelves.place)
        )) as place
    from shelves
    asof inner join price_places as cheapest  -- noqa: AM08
        on shelves.shelf = cheapest.shelf and shelves.least_price <= cheapest.price
    cross join {{ ref('analysis_rules') }} as rules
)

select
    this.racket_id,
    other.racket_id as other_racket_id
from searches as this
inner join shelves as other on this.shelf = other.shelf and this.place = other.place
-- As for similar rackets. Its own generations have a sentence of their own.
where
    this.series_id != other.series_id
    and (other.model_year >= this.earliest_year) is not false
    and (other.can_suit_beginners or not this.is_for_beginners)
