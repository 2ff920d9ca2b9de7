{% set build = ['shape', 'balance', 'weight', 'core', 'face', 'frame', 'surface', 'hardness'] %}

with rackets as (
    select
        *,
        {% for name in build %}
        stated['{{ name }}'].value as {{ name }},
        coalesce(stated['{{ name }}'].broader, '') as broader_{{ name }},
        {% endfor %}
        {{ lowest('weight') }} as lightest,
        {{ highest('weight') }} as heaviest
    from {{ ref('comparable_rackets') }}
),

candidates as (
    select
        racket_id,
        unnest(['previous', 'next']) as kind,
        unnest([previous_racket_id, next_racket_id]) as other_racket_id
    from {{ ref('racket_families') }}
    union all
    select
        racket_id,
        'same_build' as kind,
        other_racket_id
    from {{ ref('cheaper_builds') }}
),

pairs as (
    select
        candidates.*,
        {{ same_attributes(build, 'this', 'other', 'rules.alike_grams') }},
        this.lightest <= other.heaviest and other.lightest <= this.heaviest as do_weights_overlap,
        this.stated,
        other.stated as other_stated,
        this.price,
        other.price as other_price,
        this.price - {{ with_shipping_of('other', 'this') }} as saving,
        coalesce(this.shipping != other.shipping, false) as counts_shipping
    from candidates
    inner join rackets as this on candidates.racket_id = this.racket_id
    inner join rackets as other on candidates.other_racket_id = other.racket_id
    cross join {{ ref('choosing_rules') }} as rules
    -- The site never leads from a beginner's racket to an expert's, nor back.
    where
        this.stated is not null
        and this.age_group = other.age_group
        and not (this.is_for_beginners and other.is_for_experts)
        and not (this.is_for_experts and other.is_for_beginners)
),

compared as (
    select
        *,
        [
            {% for name in build %}
            {
                'attribute': '{{ name }}',
                'outcome': case
                    when same_{{ name }} is null then 'unknown'
                    when stated['{{ name }}'].value = other_stated['{{ name }}'].value then 'same'
                    {% if name == 'weight' %}
                    when same_weight or do_weights_overlap then 'close'
                    {% endif %}
                    else 'different'
                end,
                'value': stated['{{ name }}'].value,
                'shops': stated['{{ name }}'].shops,
                'other_value': other_stated['{{ name }}'].value,
                'other_shops': other_stated['{{ name }}'].shops
            }{{ '' if loop.last else ',' }}
            {% endfor %}
        ] as cells,
        [cell.attribute for cell in cells if cell.outcome = 'same'] as same_attributes,
        [cell.attribute for cell in cells if cell.outcome = 'different'] as different_attributes
    from pairs
)

select
    racket_id,
    kind,
    other_racket_id,
    same_attributes,
    different_attributes,
    string_split(rules.same_build_needs, '|') as main_attributes,
    cells,
    price,
    other_price,
    saving,
    counts_shipping
from compared
cross join {{ ref('analysis_rules') }} as rules
where
    if(
        kind = 'same_build',
        len(different_attributes) = 0
        and same_weight is not false
        and other_price < price
        and saving * 100 >= price * rules.min_saving_percent,
        len(same_attributes) + len(different_attributes) > 0 or saving is not null
    )
-- One generation, the earlier if there is one, and the same build that is best attested.
qualify row_number() over (
        partition by racket_id, kind = 'same_build'
        order by kind = 'next', len(same_attributes) desc, saving desc, other_racket_id asc
    ) = 1
