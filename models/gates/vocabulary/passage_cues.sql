{{ config(materialized='table') }}

with stated as (
    select
        role,
        unnest(string_split(phrases, '|')) as phrase
    from {{ ref('evidence_cues') }}
    union all
    select
        if(role = 'link', 'link', 'attribute') as role,
        phrase
    from {{ ref('specification_cues') }}
    where role in ('link', 'name')
    union all
    select
        'attribute' as role,
        unnest(string_split(phrases, '|')) as phrase
    from {{ ref('claim_words') }}
    where claim_type = 'performance' and role = 'name'
),

links as (
    select list(trim({{ passage_words('phrase') }})) as links from stated
    where role = 'link'
)

select distinct
    stated.role,
    -- Only a quote's own sentences are read without their links.
    case
        when stated.role in ('link', 'other_model', 'instruction', 'article', 'name_end')
            then {{ passage_words('stated.phrase') }}
        else {{ passage_words('stated.phrase', 'links.links') }}
    end as words
from stated
cross join links
