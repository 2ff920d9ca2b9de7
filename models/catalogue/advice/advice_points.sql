with profiles as (
    select * from {{ ref('racket_profiles') }}
    where can_be_offered
),

-- A disputed value earns no points, but any one shop's word can rule a racket out.
said as (
    select
        racket_id,
        attribute,
        is_disputed,
        value,
        unnest(statements).value as said_value
    from {{ ref('specifications') }}
    where attribute != 'weight'
),

facts as (
    select distinct
        said.racket_id,
        said.attribute,
        said.said_value as value,
        -- A rule on carbon speaks of carbon 12K too, where that has no rule of its own.
        if(said.attribute = 'level', null, allowed.broader) as broader,
        cast(null as integer) as figure,
        said.said_value = said.value as is_agreed
    from said
    left join {{ ref('specification_values') }} as allowed
        on said.attribute = allowed.attribute and said.said_value = allowed.value
    union all by name
    select
        profiles.racket_id,
        unnest(['audience', 'weight', 'age']) as attribute,
        unnest([profiles.audience, null, null]) as value,
        unnest([null, profiles.grams, year(clock.as_of) - profiles.model_year]) as figure,
        true as is_agreed
    from profiles
    cross join {{ ref('stg_clock') }} as clock
)

select
    facts.racket_id,
    rules.question,
    rules.answer,
    facts.attribute,
    bool_or(rules.points is null) as is_ruled_out,
    arg_max(rules.points, rules.value is not distinct from facts.value)
    filter (where facts.is_agreed) as points
from facts
inner join profiles on facts.racket_id = profiles.racket_id
inner join {{ ref('advice_rules') }} as rules on facts.attribute = rules.attribute
where
    (rules.only_for = profiles.age_group) is not false
    and (
        rules.value in (facts.value, facts.broader)
        or facts.figure between coalesce(rules.lowest, facts.figure)
        and coalesce(rules.highest, facts.figure)
    )
group by facts.racket_id, rules.question, rules.answer, facts.attribute
