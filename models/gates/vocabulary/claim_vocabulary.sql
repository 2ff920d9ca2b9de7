{{ config(materialized='table') }}

select
    attributes.claim_type,
    attributes.attribute,
    coalesce(specifications.value, listed.value) as value,
    specifications.broader,
    attributes.value_format,
    attributes.tolerance,
    attributes.lasts_days,
    attributes.claim_type not in (
        select rules.claim_type from {{ ref('claim_rules') }} as rules
        where rules.band = 'owned'
    ) as is_from_the_web
from {{ ref('claim_attributes') }} as attributes
cross join unnest(coalesce(string_split(attributes.allowed_values, '|'), [null])) as listed (value)
left join {{ ref('specification_values') }} as specifications
    on
        attributes.claim_type = 'declared_specification'
        and attributes.attribute = specifications.attribute
