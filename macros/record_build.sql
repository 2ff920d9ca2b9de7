{#
dbt replaces tables one by one, so a build that dies leaves a mixture. These hooks put every
build in the record, a plain `dbt build` too, so that readers can tell.

A run that replaces none of this project's relations, such as one of a workspace's own models,
is no build. PADELSCOUT_BUILD_IS_WHOLE=1 says that whatever was left out is up to date.
#}

{% macro record_build_event(event) -%}
    {%- if execute and flags.WHICH in ['build', 'run', 'seed']
        and (is_declared_whole() or selects_our_relations()) -%}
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
    {%- set faults = results
        | selectattr('node.package_name', 'eq', 'padelscout')
        | selectattr('status', 'in', ['error', 'fail', 'skipped'])
        | list -%}
    {%- set is_whole = is_declared_whole() or selects_whole_project() -%}
    {{ record_build_event('failed' if faults else 'passed' if is_whole else 'partial') }}
{%- endmacro %}

{% macro is_declared_whole() -%}
    {#- Read while parsing, the variable would spoil dbt's parse cache whenever it changed. -#}
    {{ return(execute and env_var('PADELSCOUT_BUILD_IS_WHOLE', '') == '1') }}
{%- endmacro %}

{% macro selects_our_relations() -%}
    {%- for id in selected_resources if id.startswith(('model.padelscout.', 'seed.padelscout.')) -%}
        {{ return(true) }}
    {%- endfor -%}
    {{ return(false) }}
{%- endmacro %}

{# Unit tests and the tests of grain check the code, so a build is whole without them. #}
{% macro selects_whole_project() -%}
    {%- set arguments = invocation_args_dict -%}
    {{ return(
        flags.WHICH == 'build'
        and not arguments.get('select')
        and not arguments.get('selector')
        and not arguments.get('resource_types')
        and not arguments.get('empty')
        and not (arguments.get('exclude') or []) | reject('eq', 'tag:grain') | list
        and not (arguments.get('exclude_resource_types') or []) | reject('eq', 'unit_test') | list
    ) }}
{%- endmacro %}
