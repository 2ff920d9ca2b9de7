{% set attributes = likeness_attributes() %}
{% set shortlisted = 15 %}

with rules as (
    select * from {{ ref('choosing_rules') }}
),

profiles as materialized (
    select * from {{ ref('likeness_profiles') }}
),

scored as (
    select * from {{ ref('likeness_scores') }}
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
