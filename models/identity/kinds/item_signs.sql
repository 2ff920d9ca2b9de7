{{ config(materialized='quick_view') }}

with items as (
    select
        evidence.*,
        company.* exclude (retailer, category, first_day),
        categories.has_unknown_word is true as has_unknown_category,
        -- A shop that files everything under `Padel` has said no more than one with no category.
        strip_accents(lower(evidence.category)) not in ('', 'padel') as is_filed
    from {{ ref('item_evidence') }} as evidence
    inner join {{ ref('item_company') }} as company using (retailer, category, first_day)
    left join {{ ref('category_kinds') }} as categories on evidence.category = categories.category
),

judged as (
    select
        *,
        case
            when kind != 'racket' then null
            -- Tennis has rackets too, and some bear a padel racket's very name.
            when has_other_sports and not is_padel and coalesce(own_sign, '') != 'specifications'
                then 'among_other_sports'
            when own_sign is not null then null
            when objection is not null then objection
            -- A maker's cheap range is told from its shoes by the specifications of some of them.
            when is_filed and not is_mostly_dear and not (has_signed and is_mostly_named)
                then 'unknown_category'
            when is_filed and not is_mostly_named and (is_whole_shop or has_racket_category)
                then 'unknown_category'
            -- Bags and shoes are named after rackets, so a few such names vouch for no category.
            when
                has_unknown_category and not has_signed and not has_many_named
                and (has_other_products or has_racket_category)
                then 'unknown_category'
            when not is_whole_shop then null
            when not is_dear then 'price_of_other_products'
            when is_known_line then null
            when has_unknown_products or not reads_as_model then 'among_other_products'
        end as doubt
    from items
)

select
    item_id,
    listing_id,
    retailer,
    category,
    leading_word,
    last_run_number,
    kind,
    is_known_line,
    doubt,
    if(
        kind = 'racket' and doubt is null,
        coalesce(own_sign, if(is_known_line, 'line', 'company')),
        null
    ) as sign
from judged
