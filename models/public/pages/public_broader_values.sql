{{ config(alias='broader_values') }}

select
    attribute,
    value,
    broader
from {{ ref('specification_values') }}
where broader is not null
