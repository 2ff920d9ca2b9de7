{{ config(alias='rackets') }}

with specifications as (
    select
        racket_id,
        list(
            {
                'attribute': attribute,
                'value': value,
                'min_grams': min_grams,
                'max_grams': max_grams,
                'statements': statements
            }
            order by attribute
        ) as specifications
    from {{ ref('specifications') }}
    group by racket_id
),

stated as (
    select
        racket_id,
        list(attribute order by attribute) as attributes
    from {{ ref('racket_facts') }}
    group by racket_id
),

colours as (
    select distinct means as colour
    from {{ ref('vocabulary') }}
    where role = 'colour'
),

-- The longest first, so that Fire Red is one colour. DuckDB compiles the pattern for each racket,
-- so it holds only the colours in that racket's name.
colour_words as (
    select
        rackets.racket_id,
        string_agg(
            regexp_escape(colours.colour), '|' order by -length(colours.colour), colours.colour
        ) as pattern
    from {{ ref('rackets') }} as rackets
    inner join colours on contains(lower(rackets.name), lower(colours.colour))
    group by rackets.racket_id
),

likenesses as (
    select
        racket_id,
        list(
            {
                'racket_id': similar_racket_id,
                'shared': shared_attributes,
                'different': different_attributes,
                'is_cheaper': is_cheaper
            }
            order by position
        ) as similar_rackets
    from {{ ref('similar_rackets') }}
    group by racket_id
)

select
    rackets.racket_id,
    addresses.path,
    rackets.brand,
    addresses.brand_path,
    rackets.name,
    rackets.model_year,
    rackets.players,
    rackets.aliases,
    -- Only those that end a name: in Black Armageddon, the colour is the model's name.
    coalesce(regexp_extract_all(
        regexp_extract(
            rackets.name,
            '(?i).((?: (?:' || colour_words.pattern || '))+)(?: [0-9.]+| junior| woman)*$',
            1
        ),
        '(?i)' || colour_words.pattern
    ), []) as colours,
    min(rackets.racket_id) over (partition by rackets.brand, rackets.model_key) as model_id,
    families.series_id,
    families.generation,
    families.previous_racket_id,
    families.next_racket_id,
    audiences.audience,
    audiences.reason as audience_reason,
    profiles.is_for_beginners,
    profiles.is_for_experts,
    rackets.image_url,
    coalesce(stated.attributes, []) as operators_facts,
    rackets.is_ambiguous,
    best_prices.availability,
    best_prices.shop_count,
    verdicts.verdict,
    verdicts.price as compared_price,
    verdicts.usual_price,
    verdicts.usual_total,
    verdicts.percent_under_usual,
    verdicts.lowest_price,
    verdicts.highest_price,
    verdicts.since_day,
    verdicts.covered_days,
    verdicts.shops as compared_shops,
    if(lowest_seen.price is null, null, {
        'price': lowest_seen.price,
        'shop': lowest_seen.retailer_name,
        'day': lowest_seen.day,
        'day_count': lowest_seen.day_count,
        'since_day': lowest_seen.since_day
    }) as lowest_seen,
    coalesce(specifications.specifications, []) as specifications,
    coalesce(likenesses.similar_rackets, []) as similar_rackets
from {{ ref('rackets') }} as rackets
inner join {{ ref('page_addresses') }} as addresses
    on rackets.racket_id = addresses.racket_id
        and addresses.kind = 'racket'
        and addresses.state = 'page'
inner join {{ ref('best_prices') }} as best_prices on rackets.racket_id = best_prices.racket_id
inner join {{ ref('price_verdicts') }} as verdicts on rackets.racket_id = verdicts.racket_id
inner join {{ ref('racket_families') }} as families on rackets.racket_id = families.racket_id
inner join {{ ref('racket_audiences') }} as audiences on rackets.racket_id = audiences.racket_id
inner join {{ ref('racket_profiles') }} as profiles on rackets.racket_id = profiles.racket_id
left join {{ ref('lowest_seen_prices') }} as lowest_seen
    on rackets.racket_id = lowest_seen.racket_id
left join colour_words on rackets.racket_id = colour_words.racket_id
left join specifications on rackets.racket_id = specifications.racket_id
left join stated on rackets.racket_id = stated.racket_id
left join likenesses on rackets.racket_id = likenesses.racket_id
