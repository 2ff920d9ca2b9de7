{% set questions = ['who', 'level', 'style', 'strength'] %}
{% set asked = questions | join(', ') %}
{# The page shows three. The others stand in where promoted research contradicts one of those. #}
{% set kept = 5 %}

with limits as (
    select * from {{ ref('choosing_rules') }}
),

budgets as (
    select list(budget) as amounts from {{ ref('advice_budgets') }}
),

-- Where a shop states no shipping, the budget must leave some room for it.
offered as (
    select
        profiles.racket_id,
        profiles.family_id,
        profiles.design,
        profiles.age_group,
        row_number() over (
            order by profiles.shop_count desc, profiles.price asc, profiles.racket_id asc
        ) as tie_break,
        profiles.price + coalesce(
            profiles.shipping, list_min(budgets.amounts) * limits.shipping_room_percent / 100, 0
        ) as cost,
        list_min(list_filter(budgets.amounts, lambda amount: amount >= cost)) as least_budget
    from {{ ref('racket_profiles') }} as profiles
    inner join {{ ref('best_prices') }} as best_prices on profiles.racket_id = best_prices.racket_id
    inner join {{ ref('offers') }} as offers on best_prices.listing_id = offers.listing_id
    cross join budgets
    cross join limits
    where profiles.can_be_offered and offers.url is not null
),

totals as (
    select
        racket_id,
        question,
        answer,
        bool_or(is_ruled_out) as is_ruled_out,
        sum(points) as points,
        list(attribute) filter (where points > 0 and question != 'any') as reasons
    from {{ ref('advice_points') }}
    group by racket_id, question, answer
),

-- Unknown values earn nothing: a stated value must support the level and the style asked for.
fits as materialized (
    select
        offered.racket_id,
        answers.question,
        answers.answer,
        cast(coalesce(totals.points, 0) as integer) as points,
        coalesce(totals.reasons, []) as reasons
    from offered
    inner join {{ ref('advice_answers') }} as answers on offered.age_group = answers.age_group
    cross join limits
    left join totals
        on offered.racket_id = totals.racket_id
            and answers.question = totals.question and answers.answer = totals.answer
    where
        totals.is_ruled_out is not true
        and (
            answers.question not in ('level', 'style') or answers.answer = 'unsure'
            or answers.attributes is null or totals.points >= limits.min_question_points
        )
),

scored as (
    select
        general.racket_id,
        {% for name in questions %}
        by_{{ name }}.answer as {{ name }},
        {% endfor %}
        general.points
        {% for name in questions %}
        + by_{{ name }}.points{{ ' as score' if loop.last else '' }}
        {% endfor %}
    from fits as general
    {% for name in questions %}
    inner join fits as by_{{ name }}
        on general.racket_id = by_{{ name }}.racket_id and by_{{ name }}.question = '{{ name }}'
    {% endfor %}
    cross join limits
    where
        general.question = 'any'
        and list_unique(
            general.reasons
            {% for name in questions %}
            || by_{{ name }}.reasons
            {% endfor %}
        ) >= limits.min_reasons
),

-- Colours and years of one design count once.
best_of_designs as (
    select
        {{ asked }},
        offered.least_budget,
        min((-scored.score, offered.tie_break)) as merit
    from scored
    inner join offered on scored.racket_id = offered.racket_id
    group by {{ asked }}, offered.least_budget, offered.design
),

-- Only the best few in each band of prices can win, which keeps the next steps small.
shortlists as (
    select
        {{ asked }},
        least_budget,
        unnest(min(merit, {{ 2 * kept }})) as merit
    from best_of_designs
    group by {{ asked }}, least_budget
),

affordable as (
    select
        shortlists.* exclude (least_budget),
        choices.budget,
        offered.racket_id,
        offered.family_id
    from shortlists
    inner join {{ ref('advice_budgets') }} as choices
        on shortlists.least_budget <= choices.budget or choices.budget is null
    inner join offered on shortlists.merit[2] = offered.tie_break
    qualify row_number() over (
            partition by {{ asked }}, choices.budget, offered.design
            order by shortlists.merit
        ) = 1
),

varied as (
    select
        *,
        row_number() over (
            partition by {{ asked }}, budget, family_id order by merit
        ) as place_in_family
    from affordable
)

-- A second racket of one family comes after every other family's first.
select
    {{ asked }},
    budget,
    racket_id,
    row_number() over (partition by {{ asked }}, budget order by place_in_family, merit) as position
from varied
qualify position <= {{ kept }}
