{{ config(alias='words') }}

with stated as (
    select * from {{ ref('specification_words') }}
    union all by name
    select * from {{ ref('claim_words') }}
    union all by name
    select * from {{ ref('evidence_cues') }}
    union all by name
    select
        word_id,
        role,
        attribute,
        value,
        phrase as phrases
    from ({{ in_force('reader_words') }})
)

select
    row_number() over (order by word_id nulls first, language, role, attribute, value, phrases)
        as word_number,
    language,
    role,
    attribute,
    value,
    is_loose is true as is_loose,
    word_id is not null as is_taught,
    phrases
from stated
