-- A table, unlike its source: the desk holds it against the record to see what is pending.
select answer_id
from {{ ref('stg_answers') }}
where not is_undone
