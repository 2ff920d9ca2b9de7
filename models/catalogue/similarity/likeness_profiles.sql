{{ config(materialized='quick_view') }}

{% set attributes = likeness_attributes() %}

with rules as (
    select * from {{ ref('choosing_rules') }}
),

refinements as (
    select map_from_entries(list((attribute || value, broader))) as broader
    from {{ ref('specification_values') }}
)

-- Texts become numbers, which are quicker to compare. Rackets of one `kind` share all that can
-- rule a pair out, apart from weight and price, and there are only a few hundred kinds.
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
