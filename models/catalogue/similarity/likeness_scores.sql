{{ config(materialized='quick_view') }}

{% set attributes = likeness_attributes() %}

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

pairs as (
    select * from {{ ref('likeness_pairs') }}
)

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
