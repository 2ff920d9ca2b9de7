{# A table of the operator's, less the rows whose answer was undone. #}
{% macro in_force(table) -%}
    select stated.*
    from {{ source('operator', table) }} as stated
    inner join {{ ref('stg_answers') }} as answers on stated.answer_id = answers.answer_id
    where not answers.is_undone
{%- endmacro %}
