{{ config(materialized='quick_table') }}

-- The only model that knows the time. It is read only as the model runs: a var, or a variable read
-- while parsing, would spoil dbt's parse cache every day.
{% set as_of = (execute and env_var('PADELSCOUT_AS_OF', '')) or run_started_at %}

select timezone('UTC', cast('{{ as_of }}' as timestamptz)) as as_of
