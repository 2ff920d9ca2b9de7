{# The ids of the runs that the operator has voided, and not put back. #}
{% macro voided_runs() -%}
    select run_id from {{ source('operator', 'run_voids') }}
    group by run_id
    having arg_max(is_void, void_id)
{%- endmacro %}

{# Every run in the record. A good one did not fail, and is not void. #}
{% macro judged_runs() -%}
    select
        *,
        -- A feed's own date wins, but a date in the future is a wrong clock.
        least(feed_dated_at, looked_at) as dated_at,
        -- A run that repeats a void one repeats its fault.
        (run_id in ({{ voided_runs() }}) or sightings_run_id in ({{ voided_runs() }})) is true
            as is_void,
        status != 'failed' and not is_void as is_good
    from {{ source('raw', 'runs') }}
{%- endmacro %}

{# The time after which a feed's offers are unconfirmed, unless a good run follows this one. #}
{% macro silent_at(last_good_at, max_silent_days) -%}
    ({{ last_good_at }} + to_days(coalesce({{ max_silent_days }}, 0)))
{%- endmacro %}
