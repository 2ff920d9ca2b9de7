-- A shop says a thing once, however many of its feeds do.
with by_shop as (
    select
        offers.racket_id,
        offers.shop_id,
        statements.attribute,
        statements.value,
        statements.min_grams,
        statements.max_grams,
        min(offers.retailer_name) as shop_name
    from {{ ref('specification_statements') }} as statements
    inner join {{ ref('offers') }} as offers on statements.listing_id = offers.listing_id
    group by all
),

said as (
    select
        statements.racket_id,
        statements.attribute,
        statements.value,
        allowed.broader,
        statements.min_grams,
        statements.max_grams,
        list_sort(list(distinct statements.shop_name)) as shops
    from by_shop as statements
    left join {{ ref('specification_values') }} as allowed
        on statements.attribute = allowed.attribute and statements.value = allowed.value
    group by all
),

gathered as (
    select
        racket_id,
        attribute,
        {{ finest_values('value', 'broader') }} as finest,
        min(min_grams) as lightest,
        max(max_grams) as heaviest,
        -- Weights agree when one racket could weigh what every shop says.
        coalesce(max(min_grams) > min(max_grams), len(finest) > 1) as is_disputed,
        list(
            { 'value': value, 'shops': shops }
            order by broader is null, len(shops) desc, value asc
        ) as statements
    from said
    group by racket_id, attribute
),

by_shops as (
    select
        racket_id,
        attribute,
        case
            when is_disputed then null
            when attribute = 'weight' then {{ grams('lightest', 'heaviest') }}
            else finest[1]
        end as value,
        is_disputed,
        statements
    from gathered
),

-- The operator's word takes the place of the shops'.
chosen as (
    select
        *,
        false as is_operators
    from by_shops
    anti join {{ ref('racket_facts') }} as facts
        on by_shops.racket_id = facts.racket_id and by_shops.attribute = facts.attribute
    union all
    select
        racket_id,
        attribute,
        value,
        false as is_disputed,
        [{ 'value': value, 'shops': [] }] as statements,
        true as is_operators
    from {{ ref('racket_facts') }}
    where attribute not in ('year', 'photo')
)

select
    racket_id,
    attribute,
    value,
    if(attribute = 'weight', cast(floor({{ lowest('value') }}) as integer), null) as min_grams,
    if(attribute = 'weight', cast(ceil({{ highest('value') }}) as integer), null) as max_grams,
    is_disputed,
    statements,
    is_operators
from chosen
