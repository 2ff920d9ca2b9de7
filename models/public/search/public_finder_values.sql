{{ config(alias='finder_values') }}

with stated as (
    select * from {{ ref('specification_values') }}
    where attribute in ('shape', 'balance', 'hardness', 'level', 'style')
)

-- A racket for beginners to intermediates suits a beginner, and the other way round.
select
    asked.attribute,
    asked.value,
    list(stated.value order by stated.value) as accepted_values
from stated as asked
inner join stated
    on
        asked.attribute = stated.attribute
        and (stated.value in (asked.value, asked.broader) or asked.value = stated.broader)
group by asked.attribute, asked.value
