{#
Materializations to opt in to. dbt's `table` and `view` build a relation under another name, rename
it twice and drop the old one, and those steps cost more in Python than most models do in SQL.
DuckDB's transactions cover drops and creates, so one statement is as safe. Hooks and contracts are
carried out. Grants, indexes and persist_docs are not.
#}

{% macro replace_in_place(create_statement) -%}
    {%- set existing = load_cached_relation(this) -%}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks) }}
    {% call statement('main') -%}
        {% if existing %}drop {{ existing.type }} {{ existing }};{% endif %}
        {{ create_statement }}
    {%- endcall %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
{%- endmacro %}

{#
`daily` declares its build whole when this very project has built the warehouse before. That build
checked the contracts, and warehouse/_stamps.py has seen that no view has a table's name.
#}
{% materialization quick_table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% if model.language == 'python' %}
        {# It writes through a cursor of its own, which sees only a drop that is committed. #}
        {% do drop_relation_if_exists(
            this.incorporate(type='table') if is_declared_whole() else load_cached_relation(this)
        ) %}
        {% call statement('main', language='python') -%}
            {{- create_table_as(false, this, compiled_code, 'python') }}
        {%- endcall %}
        {% do adapter.commit() %}
    {% elif is_declared_whole() and not (pre_hooks or post_hooks or config.get('sql_header')) %}
        {% call statement('main', auto_begin=false) -%}
            create or replace table {{ this }} as (
                {{ compiled_code }}
            )
        {%- endcall %}
    {% else %}
        {% do replace_in_place(create_table_as(false, this, compiled_code)) %}
    {% endif %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}

{% materialization quick_view, adapter='duckdb' %}
    {% do replace_in_place(create_view_as(this, compiled_code)) %}
    {{ return({'relations': [this.incorporate(type='view')]}) }}
{% endmaterialization %}

{# A Python model that reads its own last table, to keep the rows that still hold. #}
{% materialization renewed, adapter='duckdb', supported_languages=['python'] %}
    {%- set draft = make_intermediate_relation(this).incorporate(type='table') -%}
    {% call statement('clear') -%} drop table if exists {{ draft }} {%- endcall %}
    {% do adapter.commit() %}
    {% call statement('main', language='python') -%}
        {{- create_table_as(false, draft, compiled_code, 'python') }}
    {%- endcall %}
    {% do adapter.commit() %}
    {% call statement('swap') -%}
        drop table if exists {{ this }};
        alter table {{ draft }} rename to {{ this.identifier }}
    {%- endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}
