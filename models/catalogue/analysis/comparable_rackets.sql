with rackets as (
    select profiles.*
    from {{ ref('racket_profiles') }} as profiles
    inner join {{ ref('rackets') }} as rackets on profiles.racket_id = rackets.racket_id
    cross join {{ ref('choosing_rules') }} as rules
    where
        -- An ambiguous racket's figures may be those of two rackets.
        not rackets.is_ambiguous
        -- One that is too light to be an adult's may be a child's that nobody marked.
        and (profiles.age_group = 'adults' and profiles.grams < rules.min_child_grams) is not true
),

stated as (
    select
        specifications.racket_id,
        map_from_entries(list((
            specifications.attribute,
            {
                'value': specifications.value,
                'broader': allowed.broader,
                'is_operators': specifications.is_operators,
                -- A weight spans what every shop says. "Carbon" does not vouch for "carbon 12K".
                'shops': list_sort(list_distinct(flatten([
                    said.shops for said in specifications.statements
                    if said.value = specifications.value or specifications.attribute = 'weight'
                ])))
            }
        ) order by specifications.attribute)) as stated
    from {{ ref('specifications') }} as specifications
    left join {{ ref('specification_values') }} as allowed
        on specifications.attribute = allowed.attribute and specifications.value = allowed.value
    where not specifications.is_disputed
    group by specifications.racket_id
)

select
    rackets.racket_id,
    rackets.age_group,
    rackets.model_year,
    rackets.series_id,
    rackets.can_suit_beginners,
    rackets.is_for_beginners,
    rackets.is_for_experts,
    rackets.grams,
    rackets.price,
    rackets.shipping,
    stated.stated
from rackets
left join stated on rackets.racket_id = stated.racket_id
