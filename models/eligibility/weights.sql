{{ config(materialized='quick_view') }}

with stated as (
    {{ in_force('eligibility_weights') }}
),

chosen as (
    select
        name,
        arg_max(value, weight_id) as value
    from stated
    group by name
)

select
    defaults.name,
    coalesce(chosen.value, defaults.value) as value,
    defaults.value as default_value,
    defaults.lowest,
    defaults.highest,
    defaults.meaning
from {{ ref('default_weights') }} as defaults
left join chosen on defaults.name = chosen.name
