with stated as (
    select
        specifications.racket_id,
        map_from_entries(
            list((specifications.attribute, specifications.value) order by specifications.attribute)
            filter (where not specifications.is_disputed)
        ) as known,
        any_value((specifications.min_grams + specifications.max_grams) // 2) as grams,
        flatten(
            list(list_transform(specifications.statements, lambda said: said.value))
            filter (where specifications.attribute = 'level')
        ) as said_levels
    from {{ ref('specifications') }} as specifications
    group by specifications.racket_id
),

-- What a racket that nobody sells today last cost.
last_prices as (
    select
        racket_id,
        arg_min(price, (-epoch(cast(last_seen_at as date)), price)) as price
    from {{ ref('offers') }}
    where not is_price_suspect
    group by racket_id
)

select
    rackets.racket_id,
    audiences.audience,
    if(audiences.audience = 'children', 'children', 'adults') as age_group,
    rackets.model_year,
    families.family_id,
    families.series_id,
    if(
        len(founders.defining_words) > 0,
        rackets.brand || '|' || array_to_string(founders.defining_words, ' '),
        families.series_id
    ) as design,
    stated.known,
    stated.grams,
    -- One shop's word is enough here, even where another disputes it.
    coalesce(list_has_any(stated.said_levels, ['beginner', 'beginner_to_intermediate']), false)
        as is_for_beginners,
    coalesce(list_contains(stated.said_levels, 'advanced'), false) as is_for_experts,
    -- A racket of no stated level may well be an expert's, unless its face or its size says not.
    not is_for_experts and coalesce(
        len(stated.said_levels) > 0 or audiences.audience = 'children'
        or stated.known['face'] in ('fibreglass', 'carbon_and_glass'),
        false
    ) as can_suit_beginners,
    best_prices.price,
    best_prices.shipping,
    best_prices.shop_count,
    coalesce(best_prices.price, last_prices.price) as last_price,
    best_prices.price is not null
    and (audiences.audience = 'children' or stated.grams >= rules.min_child_grams) is not false
        as can_be_offered
from {{ ref('rackets') }} as rackets
inner join {{ ref('racket_audiences') }} as audiences on rackets.racket_id = audiences.racket_id
inner join {{ ref('racket_families') }} as families on rackets.racket_id = families.racket_id
inner join {{ ref('best_prices') }} as best_prices on rackets.racket_id = best_prices.racket_id
left join {{ ref('ladder_listings') }} as founders
    on rackets.founder_listing_id = founders.listing_id
left join stated on rackets.racket_id = stated.racket_id
left join last_prices on rackets.racket_id = last_prices.racket_id
cross join {{ ref('choosing_rules') }} as rules
