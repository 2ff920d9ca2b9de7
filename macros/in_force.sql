{# The ids of the answers that are undone. #}
{% macro undone_answers() -%}
    select answer_id from {{ source('operator', 'answer_undos') }}
    group by answer_id
    having arg_max(is_undone, undo_id)
{%- endmacro %}

{# A table of the operator's, less the rows whose answer was undone. #}
{% macro in_force(table) -%}
    select * from {{ source('operator', table) }}
    where answer_id not in ({{ undone_answers() }})
{%- endmacro %}
