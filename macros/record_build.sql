{#
dbt replaces tables one by one, so a build that dies leaves a mixture. These hooks put every
build in the record, a plain `dbt build` too, so that readers can tell.
#}

{% macro record_build_event(event) -%}
    {%- if flags.WHICH in ['build', 'run', 'seed'] -%}
        insert into raw.build_events (event_id, build_id, event, recorded_at)
        select
            coalesce(max(event_id), 0) + 1,
            '{{ invocation_id }}',
            '{{ event }}',
            cast(current_timestamp as timestamp)
        from raw.build_events
    {%- endif -%}
{%- endmacro %}

{% macro record_build_start() -%}
    {{ record_build_event('started') }}
{%- endmacro %}

{% macro record_build_end(results) -%}
    {%- set is_whole = flags.WHICH == 'build'
        and not invocation_args_dict.get('select')
        and not invocation_args_dict.get('exclude')
        and not invocation_args_dict.get('selector')
        and not invocation_args_dict.get('resource_types')
        and not (invocation_args_dict.get('exclude_resource_types') or []) | reject('eq', 'unit_test') | list
        and not invocation_args_dict.get('empty') -%}
    {%- set faults = results | selectattr('status', 'in', ['error', 'fail', 'skipped']) | list -%}
    {{ record_build_event('failed' if faults else 'passed' if is_whole else 'partial') }}
{%- endmacro %}
