{{ config(materialized='table', alias='rackets') }}

select
    rackets.racket_id,
    concat_ws(' ', rackets.brand, rackets.name, rackets.model_year) as racket_title,
    rackets.brand,
    rackets.model_year,
    rackets.model_key,
    rackets.model_words,
    founders.line,
    rackets.is_ambiguous,
    rackets.identity_fingerprint
from {{ ref('rackets') }} as rackets
left join {{ ref('listing_parts') }} as founders on rackets.founder_listing_id = founders.listing_id
