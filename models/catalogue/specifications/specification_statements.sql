{{ config(materialized='quick_view') }}

with mentions as (
    select
        listings.listing_id,
        listings.racket_id,
        readings.reading_id,
        unnest(readings.mentions, recursive := true, max_depth := 2)  -- noqa: AL03
    from {{ ref('listing_texts') }} as listings
    inner join {{ ref('listing_readings') }} as readings
        on listings.reading_id = readings.reading_id
),

names as (
    {{ names_in(ref('listing_readings')) }}
),

own_names as (
    select
        listings.listing_id,
        list(names.name_number) as name_numbers
    from {{ ref('listing_texts') }} as listings
    inner join names on listings.reading_id = names.reading_id
    inner join {{ ref('name_parts') }} as parts
        on names.title = parts.title and names.brand_hint = parts.brand_hint
    inner join {{ ref('racket_names') }} as rackets on listings.racket_id = rackets.racket_id
    where {{ name_fits('parts', 'parts.model_year', 'rackets') }}
    group by listings.listing_id
),

stated as (
    select
        mentions.listing_id,
        mentions.attribute,
        if(mentions.value = 'professional', 'advanced', mentions.value) as value
    from mentions
    left join own_names on mentions.listing_id = own_names.listing_id
    where
        mentions.is_plain
        and not mentions.is_hedged
        and ({{ mention_fault('mentions') }}) is null
        and (
            mentions.name_numbers is null
            or list_has_any(mentions.name_numbers, own_names.name_numbers)
        )
        -- Descriptions call a racket ideal for everybody, so only a table's level and style count.
        and (mentions.claim_type = 'declared_specification' or mentions.is_labelled)
),

said as (
    select
        stated.listing_id,
        stated.attribute,
        list_sort({{ finest_values('stated.value', 'allowed.broader') }}) as said_values
    from stated
    inner join {{ ref('specification_values') }} as allowed
        on stated.attribute = allowed.attribute and stated.value = allowed.value
    group by stated.listing_id, stated.attribute
),

unrounded as (
    select
        *,
        list_filter(said_values, lambda step: not list_bool_or(list_transform(
            said_values, lambda other: {{ is_rounding_of('step', 'other') }}
        ))) as finest
    from said
),

weights as (
    select
        listing_id,
        min({{ lowest('value') }}) as lightest,
        max({{ highest('value') }}) as heaviest
    from stated
    inner join {{ ref('claim_attributes') }} as bounds using (attribute)
    where
        attribute = 'weight'
        and bounds.claim_type = 'declared_specification'
        and {{ is_plausible('value', 'bounds') }}
    group by listing_id
    having max({{ lowest('value') }}) <= min({{ highest('value') }})
)

select
    listing_id,
    attribute,
    if(len(finest) = 1, finest[1], 'beginner_to_intermediate') as value,
    null as min_grams,
    null as max_grams
from unrounded
-- A listing that gives two values has stated neither.
where len(finest) = 1 or finest = ['beginner', 'intermediate']
union all
select
    listing_id,
    'weight' as attribute,
    {{ grams('lightest', 'heaviest') }} as value,
    lightest as min_grams,
    heaviest as max_grams
from weights
