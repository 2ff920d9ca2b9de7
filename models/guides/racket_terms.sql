-- A disputed value is null, and so meets no filter.
with by_specification as (
    select
        specifications.racket_id,
        list(filters.attribute || '=' || filters.value order by filters.attribute, filters.value)
            as terms
    from {{ ref('specifications') }} as specifications
    inner join {{ ref('public_finder_values') }} as filters
        on specifications.attribute = filters.attribute
            and list_contains(filters.accepted_values, specifications.value)
    group by specifications.racket_id
)

select
    rackets.racket_id,
    row_number() over (order by best.shop_count desc, best.price asc, rackets.racket_id asc)
        as standing,
    audiences.audience = 'children' as is_for_children,
    best.price,
    {{ middle_grams('weights.min_grams', 'weights.max_grams') }} as grams,
    list_filter(
        [
            'brand=' || {{ slug('rackets.brand', 'other') }},
            'year=' || rackets.model_year,
            if(audiences.audience in ('women', 'children'), 'for=' || audiences.audience, null)
        ],
        lambda term: term is not null
    )
    || list_transform(rackets.players, lambda player: 'player=' || {{ player_slug('player') }})
    || coalesce(by_specification.terms, []) as terms
from {{ ref('rackets') }} as rackets
inner join {{ ref('best_prices') }} as best on rackets.racket_id = best.racket_id
inner join {{ ref('racket_audiences') }} as audiences on rackets.racket_id = audiences.racket_id
left join {{ ref('specifications') }} as weights
    on rackets.racket_id = weights.racket_id and weights.attribute = 'weight'
left join by_specification on rackets.racket_id = by_specification.racket_id
where best.price is not null
