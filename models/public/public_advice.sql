{{ config(alias='advice', materialized='quick_table') }}

{% set questions = ['who', 'level', 'style', 'strength'] %}
{% set asked = questions | join(', ') %}

with picks as (
    select * from {{ ref('advice_picks') }}
),

answers as (
    select * from {{ ref('advice_answers') }}
),

picked_answers as (
    select
        {{ asked }},
        racket_id,
        unnest({{ questions }}) as question,
        unnest([{{ asked }}]) as answer
    from picks
    group by {{ asked }}, racket_id
),

-- Every attribute that a rule for these answers looks at.
wanted as (
    select
        picked_answers.*,
        unnest(answers.attributes) as attribute,
        profiles.known
    from picked_answers
    inner join {{ ref('racket_profiles') }} as profiles using (racket_id)
    inner join answers using (question, answer, age_group)
),

weighed as (
    select
        {{ asked }},
        racket_id,
        attribute,
        -- A diamond shape gives a beginner power, and is still hard for a beginner to use.
        coalesce(
            min(earned.points) filter (where question = 'level' and earned.points < 0),
            sum(earned.points)
        ) as points,
        any_value(wanted.known[attribute]) as value
    from wanted
    left join {{ ref('advice_points') }} as earned using (racket_id, question, answer, attribute)
    group by {{ asked }}, racket_id, attribute
),

explained as (
    select
        {{ asked }},
        racket_id,
        list(attribute order by points desc, attribute asc) filter (where points > 0) as reasons,
        list(attribute order by points, attribute) filter (where points < 0) as drawbacks,
        list(attribute order by attribute)
        filter (where value is null and attribute != 'audience') as unknowns,
        list([attribute, value] order by attribute) filter (where value is not null) as stated
    from weighed
    group by {{ asked }}, racket_id
),

pick_lists as (
    select
        {{ asked }},
        picks.budget,
        list(
            {
                'racket_id': racket_id,
                'reasons': coalesce(explained.reasons, []),
                'drawbacks': coalesce(explained.drawbacks, []),
                'unknowns': coalesce(explained.unknowns, []),
                'stated': coalesce(explained.stated, [])
            }
            order by picks.position
        ) as picks
    from picks
    inner join explained using ({{ asked }}, racket_id)
    group by {{ asked }}, picks.budget
),

combinations as (
    select distinct
        {% for name in questions %}
        by_{{ name }}.answer as {{ name }},
        {% endfor %}
        choices.budget
    from {{ ref('advice_budgets') }} as choices
    {% for name in questions %}
    inner join answers as by_{{ name }} on by_{{ name }}.question = '{{ name }}'
    {% endfor %}
)

select
    combinations.*,
    coalesce(pick_lists.picks, []) as picks
from combinations
left join pick_lists
    on combinations.budget is not distinct from pick_lists.budget
        {% for name in questions %}
        and combinations.{{ name }} = pick_lists.{{ name }}
        {% endfor %}
