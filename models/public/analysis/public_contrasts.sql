{{ config(alias='contrasts') }}

select * from {{ ref('racket_contrasts') }}
