{{ config(alias='standings') }}

select * from {{ ref('racket_standings') }}
