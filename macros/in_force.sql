{# The ids of the answers that are undone now, or that were at the time `at`. #}
{% macro undone_answers(at=none) -%}
    select answer_id from {{ source('operator', 'answer_undos') }}
    {%- if at %} where recorded_at <= {{ at }}{% endif %}
    group by answer_id
    having arg_max(is_undone, undo_id)
{%- endmacro %}

{# A table of the operator's, less the rows whose answer was undone. #}
{% macro in_force(table) -%}
    select * from {{ source('operator', table) }}
    where answer_id not in ({{ undone_answers() }})
{%- endmacro %}

{# Whether an import of transactions still counts. Its undo is final. #}
{% macro is_import_in_force(import_id) -%}
    {{ import_id }} not in (
        select undos.import_id from {{ source('operator', 'earnings_undos') }} as undos
    )
{%- endmacro %}
