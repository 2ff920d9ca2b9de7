with said as (
    select
        offers.racket_id,
        statements.attribute,
        statements.value,
        allowed.broader,
        statements.min_grams,
        statements.max_grams,
        list_sort(list(distinct offers.retailer_name)) as shops
    from {{ ref('specification_statements') }} as statements
    inner join {{ ref('offers') }} as offers on statements.listing_id = offers.listing_id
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
)

select
    racket_id,
    attribute,
    case
        when is_disputed then null
        when attribute = 'weight' then concat_ws('-', lightest, nullif(heaviest, lightest))
        else finest[1]
    end as value,
    if(is_disputed, null, lightest) as min_grams,
    if(is_disputed, null, heaviest) as max_grams,
    is_disputed,
    statements
from gathered
