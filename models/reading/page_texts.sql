{{ config(materialized='quick_view') }}

with observed as (
    select distinct
        {{ reading_id('observations') }} as reading_id,
        observations.text_hash,
        observations.title,
        observations.language
    from {{ source('research', 'observations') }} as observations
    where observations.status = 'read' and observations.url != 'padelscout:catalogue'
)

select
    observed.*,
    texts.text,
    outlines.headings,
    outlines.codes
from observed
inner join {{ source('research', 'texts') }} as texts on observed.text_hash = texts.text_hash
left join {{ source('research', 'outlines') }} as outlines
    on observed.text_hash = outlines.text_hash
