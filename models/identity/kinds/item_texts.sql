{{ config(materialized='quick_view') }}

-- A title or category that names a padel racket needs no more, which spares reading most texts.
select
    items.item_id,
    strip_accents(lower(regexp_replace(
        concat_ws(' ', cast(items.attributes as varchar), items.description), '<[^>]*>', ' ', 'g'
    ))) as text
from {{ ref('stg_items') }} as items
inner join {{ ref('item_clues') }} as clues on items.item_id = clues.item_id
where
    clues.kind = 'racket'
    and not (clues.says_padel and (clues.has_racket_noun or clues.is_in_racket_category))
    and (items.description is not null or cardinality(items.attributes) > 0)
