{{ config(materialized='quick_view') }}

{% set attributes = likeness_attributes() %}

with rules as (
    select * from {{ ref('choosing_rules') }}
),

profiles as materialized (
    select * from {{ ref('likeness_profiles') }}
),

kinds as (
    select distinct
        kind,
        age_group,
        is_for_beginners,
        is_for_experts,
        can_suit_beginners,
        shape,
        balance
    from profiles
),

fitting_kinds as (
    select
        this.kind,
        other.kind as other_kind
    from kinds as this
    inner join kinds as other on this.age_group = other.age_group
    where
        (this.shape = other.shape) is not false
        and (this.balance = other.balance) is not false
        and (other.can_suit_beginners or not this.is_for_beginners)
        and not (this.is_for_experts and other.is_for_beginners)
),

-- A shelf is one kind's rackets in order of price. Colours of one design and price count once.
shelves as materialized (
    select
        *,
        row_number() over (partition by kind order by cents, number) as place
    from (
        select * from profiles
        where can_be_offered
        qualify row_number() over (
                partition by kind, design, cents, model_year order by shop_count desc, number asc
            ) = 1
    ) as offered
),

price_places as (
    select
        kind,
        cents,
        min(place) as place
    from shelves
    group by kind, cents
),

-- A racket is held only against those beside its price on each fitting shelf, so the work grows
-- with the number of rackets, and not with its square.
searches as (
    select
        profiles.*,
        coalesce(profiles.cents, 0) as sought_cents,
        fitting_kinds.other_kind
    from profiles
    inner join fitting_kinds on profiles.kind = fitting_kinds.kind
),

places as (
    select
        searches.*,
        coalesce(price_places.place, 1) as middle,
        unnest(generate_series(
            greatest(middle - rules.price_neighbours, 1), middle + rules.price_neighbours
        )) as place
    from searches
    asof left join price_places  -- noqa: AM08
        on searches.other_kind = price_places.kind and searches.sought_cents >= price_places.cents
    cross join rules
)

select
    this.number,
    other.number as other_number,
    {{ same_attributes(attributes, 'this', 'other', 'rules.alike_grams') }},
    this.audience = other.audience as is_same_audience,
    coalesce(abs(this.cents - other.cents), 0) as cents_apart,
    coalesce(other.model_year < this.model_year - rules.max_years_older, false) as is_old,
    this.price is not null and other.cents < this.cents as is_cheaper,
    is_cheaper
    and (other.cents + coalesce(other.shipping_cents - this.shipping_cents, 0)) * 100
    <= this.cents * (100 - rules.clear_saving_percent) as is_clearly_cheaper
from places as this
inner join shelves as other on this.other_kind = other.kind and this.place = other.place
cross join rules
-- Other years and generations are listed apart.
where
    this.series != other.series
    and (
        other.cents * 100
        between this.cents * rules.min_price_percent and this.cents * rules.max_price_percent
    ) is not false
