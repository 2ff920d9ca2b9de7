{{ config(materialized='quick_table') }}

-- The only model that knows the time. A var would do, but changing one makes dbt parse everything.
{% set as_of = env_var('PADELSCOUT_AS_OF', '') or run_started_at %}

select timezone('UTC', cast('{{ as_of }}' as timestamptz)) as as_of
