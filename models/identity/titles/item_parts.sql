with items as (
    select
        *,
        dense_rank() over (order by title, brand) as title_id
    from {{ ref('stg_items') }}
),

titles as (
    select distinct
        title_id,
        title,
        brand as brand_hint
    from items
),

parts as (
    {{ read_titles('titles') }}
),

barcodes as (
    select
        item_id,
        list(distinct barcode order by barcode) as barcodes
    from {{ ref('item_barcodes') }} as stated
    where stated.barcode is not null and not exists (
            select 1 from {{ ref('unusable_barcodes') }} as unusable
            where regexp_full_match(stated.barcode, unusable.pattern)
        )
    group by item_id
),

stated as (
    select
        items.*,
        cast(list_filter(
            map_entries(items.attributes),
            lambda entry: regexp_full_match(
                strip_accents(lower(entry.key)), '(model[ _])?year|season|temporada|ano|saison'
            ) and regexp_full_match(trim(entry.value), '20[1-3]\d')
        )[1].value as integer) as season,
        regexp_replace(upper(items.mpn), '[^A-Z0-9]', '', 'g') as part_number
    from items
)

select
    stated.item_id,
    stated.content_hash,
    stated.retailer,
    stated.sku,
    stated.title,
    stated.url,
    -- A change in this starts a new listing. Listing ids rest on it, so it takes no account of a
    -- category's earlier steps.
    case
        when parts.kind != 'racket' then parts.kind
        when stated.is_bundle then 'pack'
        when stated.condition != 'new' then 'used'
        when category_kinds.is_told_by_last_step then category_kinds.kind
        else 'racket'
    end as own_kind,
    if(own_kind = 'racket', coalesce(category_kinds.kind, 'racket'), own_kind) as kind,
    parts.* exclude (title_id, kind, model_year, title_fault),
    coalesce(parts.model_year, stated.season) as model_year,
    coalesce(
        parts.title_fault, if(parts.model_year != stated.season, 'two_years', null)
    ) as title_fault,
    coalesce(barcodes.barcodes, []) as barcodes,
    -- `N/A`, `0000` and `1` are what shops write when they have none.
    if(
        len(stated.part_number) >= 4 and regexp_matches(stated.part_number, '[1-9]'),
        stated.part_number, null
    ) as part_number
from stated
inner join parts on stated.title_id = parts.title_id
left join {{ ref('category_kinds') }} as category_kinds
    on stated.category = category_kinds.category
left join barcodes on stated.item_id = barcodes.item_id
