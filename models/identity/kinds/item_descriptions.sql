-- A title or category that names a padel racket needs no more, which spares reading most texts.
with texts as (
    select
        items.item_id,
        strip_accents(lower(regexp_replace(
            concat_ws(' ', cast(items.attributes as varchar), items.description),
            '<[^>]*>', ' ', 'g'
        ))) as text
    from {{ ref('stg_items') }} as items
    inner join {{ ref('item_clues') }} as clues on items.item_id = clues.item_id
    where
        clues.kind = 'racket'
        and not (clues.says_padel and (clues.has_racket_noun or clues.is_in_racket_category))
        and (items.description is not null or cardinality(items.attributes) > 0)
),

traits as (
    select
        texts.item_id,
        count(*) as trait_count,
        bool_or(traits.is_padel_only) as has_padel_trait
    from texts
    inner join {{ ref('racket_traits') }} as traits on regexp_matches(texts.text, traits.pattern)
    group by texts.item_id
),

sports as (
    select '\b(' || string_agg(phrase, '|') || ')\b' as pattern
    from {{ ref('kind_words') }}
    where kind = 'other_sport'
)

select
    texts.item_id,
    if(traits.has_padel_trait, traits.trait_count, 0) as trait_count,
    regexp_matches(texts.text, '\bpadel') as says_padel,
    not says_padel and regexp_matches(texts.text, sports.pattern) as is_of_other_sport
from texts
cross join sports
left join traits on texts.item_id = traits.item_id
