{% set attributes = [
    'shape', 'balance', 'weight', 'level', 'style', 'hardness', 'core', 'face', 'surface', 'frame'
] %}
{% set shortlisted = 15 %}

with rules as (
    select * from {{ ref('choosing_rules') }}
),

points as (
    select
        map_from_entries(list((attribute, if_alike))) as if_alike,
        map_from_entries(list((attribute, if_different))) as if_different
    from {{ ref('likeness_points') }}
),

scoring as materialized (
    select
        {% for name in attributes %}
        points.if_alike['{{ name }}'] as {{ name }}_alike,
        points.if_different['{{ name }}'] as {{ name }}_different,
        {% endfor %}
        rules.min_shared
    from points
    cross join rules
),

refinements as (
    select map_from_entries(list((attribute || value, broader))) as broader
    from {{ ref('specification_values') }}
),

-- Texts become numbers, which are quicker to compare. Rackets of one `kind` share all that can
-- rule a pair out, apart from weight and price, and there are only a few hundred kinds.
profiles as materialized (
    select
        profiles.* exclude (known, family_id, series_id, design),
        row_number() over (order by profiles.racket_id) as number,
        hash(profiles.series_id) as series,
        hash(profiles.design) as design,
        {% for name in attributes if name != 'weight' %}
        nullif(hash(profiles.known['{{ name }}']), hash(null)) as {{ name }},
        hash(refinements.broader['{{ name }}' || profiles.known['{{ name }}']])
            as broader_{{ name }},
        {% endfor %}
        cast(profiles.last_price * 100 as bigint) as cents,
        cast(profiles.shipping * 100 as bigint) as shipping_cents,
        dense_rank() over (
            order by
                profiles.age_group, profiles.is_for_beginners, profiles.is_for_experts,
                profiles.can_suit_beginners, profiles.known['shape'], profiles.known['balance']
        ) as kind
    from {{ ref('racket_profiles') }} as profiles
    cross join refinements
    cross join rules
    where cardinality(profiles.known) >= rules.min_shared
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

-- Each kind's rackets in order of price. One design's colours at one price take one place.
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
),

pairs as (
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
),

scored as (
    select
        pairs.*,
        {% for name in attributes %}
        case pairs.same_{{ name }}
            when true then scoring.{{ name }}_alike
            when false then scoring.{{ name }}_different
            else 0
        end {{ 'as score,' if loop.last else '+' }}
        {% endfor %}
        {% for name in attributes %}
        if(same_{{ name }} and {{ name }}_alike > 0, 1, 0) {{ 'as shared' if loop.last else '+' }}
        {% endfor %}
    from pairs
    cross join scoring
    -- Of the three that decide how a racket plays, one must agree. A difference that the seed
    -- gives no points for leaves no score, and so rules the pair out.
    where
        coalesce(pairs.same_shape, pairs.same_balance, pairs.same_weight)
        and score > 0
        and shared >= scoring.min_shared
),

-- More are kept than are shown, because colours of one design will count once.
nearest as (
    select
        number,
        min(is_old) as has_only_old,
        min_by(
            { 'other_number': other_number, 'is_old': is_old, 'is_cheaper': is_cheaper },
            (is_old, -score, not is_same_audience, cents_apart, other_number),
            {{ shortlisted }}
        ) as shortlist,
        min_by(
            { 'other_number': other_number, 'is_old': is_old, 'is_cheaper': is_cheaper },
            (is_old, not is_clearly_cheaper, -score, -cents_apart, other_number),
            1
        ) filter (where is_cheaper) as cheaper_lead
    from scored
    group by number
),

listed as (
    select
        number,
        has_only_old,
        unnest(list_concat(cheaper_lead, shortlist), recursive := true),  -- noqa: AL03
        generate_subscripts(list_concat(cheaper_lead, shortlist), 1) as place
    from nearest
),

-- A much older model is offered only where there is no other.
distinct_designs as (
    select listed.*
    from listed
    inner join profiles as other on listed.other_number = other.number
    where listed.is_old = listed.has_only_old
    qualify row_number() over (partition by listed.number, other.design order by listed.place) = 1
),

chosen as (
    select
        this.racket_id,
        other.racket_id as similar_racket_id,
        row_number() over (partition by this.number order by kept.place) as position,
        kept.is_cheaper,
        {{ same_attributes(attributes, 'this', 'other', 'rules.alike_grams') }}
    from distinct_designs as kept
    inner join profiles as this on kept.number = this.number
    inner join profiles as other on kept.other_number = other.number
    cross join rules
    qualify position <= rules.most_similar
)

select
    racket_id,
    similar_racket_id,
    position,
    {% for outcome, column in [('', 'shared_attributes'), ('not ', 'different_attributes')] %}
    list_filter(
        [
            {% for name in attributes %}
            if({{ outcome }}same_{{ name }}, '{{ name }}', null){{ '' if loop.last else ',' }}
            {% endfor %}
        ],
        lambda attribute: attribute is not null
    ) as {{ column }},
    {% endfor %}
    is_cheaper
from chosen
