with undos as (
    select
        answer_id,
        arg_max(is_undone, undo_id) as is_undone
    from {{ source('operator', 'answer_undos') }}
    group by answer_id
)

select
    answers.answer_id,
    answers.summary,
    answers.source,
    answers.recorded_at,
    coalesce(undos.is_undone, false) as is_undone
from {{ source('operator', 'answers') }} as answers
left join undos on answers.answer_id = undos.answer_id
