{% set shown = 6 %}
{% set grams_apart = 10 %}
{# What each attribute counts for. Level and style are a shop's opinion, and count for nothing. #}
{% set points = {
    'shape': 3, 'balance': 3, 'weight': 2, 'core': 1, 'face': 1, 'hardness': 1, 'surface': 1
} %}
{% set alike = points | reject('eq', 'weight') | join(', ') ~ ', grams, is_for_children, cents' %}

-- Values become numbers, because every racket is held against every other.
with traits as (
    select
        racket_id,
        {% for name in points if name != 'weight' %}
        any_value(hash(value)) filter (where attribute = '{{ name }}') as {{ name }},
        {% endfor %}
        any_value((min_grams + max_grams) // 2) as grams
    from {{ ref('specifications') }}
    where not is_disputed
    group by racket_id
),

profiles as materialized (
    select
        traits.*,
        row_number() over (order by traits.racket_id) as number,
        hash(rackets.brand, rackets.model_key) as model,
        list_has_any(rackets.model_words, ['junior', 'kid', 'boy', 'girl']) as is_for_children,
        cast(best_prices.price * 100 as bigint) as cents
    from traits
    inner join {{ ref('rackets') }} as rackets on traits.racket_id = rackets.racket_id
    inner join {{ ref('best_prices') }} as best_prices on traits.racket_id = best_prices.racket_id
),

-- Of rackets alike in all that counts, only the first few can be shown. Twice as many are kept,
-- as a racket's own model is left out for it.
first_of_models as (
    select * from profiles
    where cents is not null
    qualify row_number() over (partition by {{ alike }}, model order by number) <= {{ shown }}
),

candidates as (
    select * from first_of_models
    qualify row_number() over (partition by {{ alike }} order by number) <= {{ 2 * shown }}
),

-- Each `same_` is null where either racket's value is unknown.
pairs as (
    select
        this.number,
        other.number as other_number,
        {% for name in points if name != 'weight' %}
        this.{{ name }} = other.{{ name }} as same_{{ name }},
        {% endfor %}
        abs(this.grams - other.grams) <= {{ grams_apart }} as same_weight,
        coalesce(abs(this.cents - other.cents), 0) as cents_apart
    from profiles as this
    cross join candidates as other
    where this.model != other.model
        and this.is_for_children is not distinct from other.is_for_children
),

scored as (
    select
        *,
        {% for name in points %}
        if(same_{{ name }}, {{ points[name] }}, 0) {{ 'as score,' if loop.last else '+' }}
        {% endfor %}
        {% for name in points %}
        if(same_{{ name }}, 1, 0) {{ 'as shared_count' if loop.last else '+' }}
        {% endfor %}
    from pairs
    -- Of the three that decide how a racket plays, one must agree and none may differ.
    where coalesce(same_shape, same_balance, same_weight)
        and same_balance is not false
        and same_weight is not false
),

nearest as (
    select
        number,
        min_by(other_number, (-score, cents_apart, other_number), {{ shown }}) as other_numbers
    from scored
    where shared_count >= 2
    group by number
),

chosen as (
    select
        number,
        unnest(other_numbers) as other_number,
        generate_subscripts(other_numbers, 1) as position
    from nearest
)

select
    this.racket_id,
    other.racket_id as similar_racket_id,
    chosen.position,
    list_filter(
        [
            {% for name in points %}
            {% if name == 'weight' %}
            if(abs(this.grams - other.grams) <= {{ grams_apart }}, 'weight', null),
            {% else %}
            if(this.{{ name }} = other.{{ name }}, '{{ name }}', null){{ '' if loop.last else ',' }}
            {% endif %}
            {% endfor %}
        ],
        lambda attribute: attribute is not null
    ) as shared_attributes,
    coalesce(other.cents < this.cents, false) as is_cheaper
from chosen
inner join profiles as this on chosen.number = this.number
inner join profiles as other on chosen.other_number = other.number
