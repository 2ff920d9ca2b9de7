{{ config(alias='word_lists') }}

with other_goods as (
    select list(phrase order by phrase) as phrases
    from {{ ref('vocabulary') }}
    where role = 'not_racket'
),

racket_nouns as (
    select list(phrase order by phrase) as phrases
    from {{ ref('kind_words') }}
    where kind = 'racket'
),

endings as (
    {{ watch_phrases('racket_ending') }}
),

ventures as (
    {{ watch_phrases('venture') }}
),

everyday_brands as (
    {{ watch_phrases('everyday_brand') }}
)

select
    other_goods.phrases as other_goods,
    ventures.phrases as ventures,
    everyday_brands.phrases as everyday_brands,
    array_to_string(
        racket_nouns.phrases || list_transform(endings.phrases, lambda one: '\w*' || one), '|'
    ) as racket_nouns
from other_goods
cross join racket_nouns
cross join endings
cross join ventures
cross join everyday_brands
