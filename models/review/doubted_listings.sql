with listings as (
    select
        kinds.*,
        parts.may_create,
        resolutions.racket_id,
        resolutions.rung
    from {{ ref('listing_kinds') }} as kinds
    inner join {{ ref('listing_parts') }} as parts on kinds.listing_id = parts.listing_id
    inner join {{ ref('resolutions') }} as resolutions on kinds.listing_id = resolutions.listing_id
    where parts.is_current
),

-- One answer cannot settle a category that also holds rackets, so that is asked word by word.
categories as (
    select
        listings.retailer,
        listings.category,
        listings.category = ''
        or bool_or(listings.racket_sign in ('line', 'company')) is true
        or bool_or(listings.doubt = 'unlike_its_category') is true
        or count(*) filter (where listings.racket_sign != 'published')
        >= any_value(rules.min_mixed_share) * count(*) as is_mixed
    from listings
    cross join {{ ref('kind_rules') }} as rules
    group by listings.retailer, listings.category
),

doubted as (
    select
        listings.* exclude (leading_word),
        if(categories.is_mixed, listings.leading_word, null) as leading_word,
        listings.racket_id is not null as is_published
    from listings
    inner join categories
        on listings.retailer = categories.retailer and listings.category = categories.category
    -- A racket's code or the operator may have settled it already.
    where
        listings.doubt is not null
        and coalesce(listings.rung, '') != 'operator'
        and (listings.racket_id is null or listings.racket_sign = 'published')
)

select
    listing_id,
    'category-' || left(md5(json_array(retailer, category, leading_word)), 12) as question_id,
    retailer,
    category,
    leading_word,
    case
        when leading_word is null then category
        when category = '' then 'Titles that start with “' || leading_word || '”'
        else category || ', titles that start with “' || leading_word || '”'
    end as label,
    doubt,
    is_published,
    -- A feed that may not create can only add an offer to a racket that the catalogue has.
    may_create or has_racket_name or is_published as could_be_placed
from doubted
