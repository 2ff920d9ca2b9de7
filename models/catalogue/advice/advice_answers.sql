with rules as (
    select * from {{ ref('advice_rules') }}
),

-- "Not sure" is an answer even where it has no rule.
answers as (
    select
        question,
        answer
    from rules
    union
    select
        question,
        'unsure' as answer
    from rules
    where question not in ('who', 'any')
)

select
    answers.question,
    answers.answer,
    ages.age_group,
    list(distinct rules.attribute order by rules.attribute)
    filter (where rules.attribute is not null) as attributes
from answers
cross join unnest(['children', 'adults']) as ages (age_group)
left join rules
    on answers.question = rules.question and answers.answer = rules.answer
        and (ages.age_group = rules.only_for) is not false
group by answers.question, answers.answer, ages.age_group
