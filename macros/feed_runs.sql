{# The ids of the runs that the operator has voided, and not put back. #}
{% macro voided_runs() -%}
    select run_id from {{ source('operator', 'run_voids') }}
    group by run_id
    having arg_max(is_void, void_id)
{%- endmacro %}

{# Every run in the record. A good one did not fail, and is not void. #}
{% macro judged_runs() -%}
    select
        runs.*,
        -- A feed's own date wins, but a date in the future is a wrong clock.
        least(runs.feed_dated_at, runs.looked_at) as dated_at,
        -- A run that repeats a void one repeats its fault.
        own.run_id is not null or repeated.run_id is not null as is_void,
        runs.status != 'failed' and not is_void as is_good
    from {{ source('raw', 'runs') }} as runs
    left join ({{ voided_runs() }}) as own on runs.run_id = own.run_id
    left join ({{ voided_runs() }}) as repeated on runs.sightings_run_id = repeated.run_id
{%- endmacro %}

{# The time after which a feed's offers are unconfirmed, unless a good run follows this one. #}
{% macro silent_at(last_good_at, max_silent_days) -%}
    ({{ last_good_at }} + to_days(coalesce({{ max_silent_days }}, 0)))
{%- endmacro %}
