{{ config(alias='meanings') }}

select
    meanings.attribute,
    unnest(coalesce(string_split(meanings.for_values, '|'), [null])) as value,
    meanings.meaning,
    meanings.position,
    rules.most_meanings
from {{ ref('meanings') }} as meanings
cross join {{ ref('analysis_rules') }} as rules
