select
    answer_id,
    summary,
    source,
    recorded_at,
    answer_id in ({{ undone_answers() }}) as is_undone
from {{ source('operator', 'answers') }}
