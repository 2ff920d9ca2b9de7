{{ config(materialized='quick_view') }}

-- Evidence that a listing is a racket is kept, even if its shop later stops stating it.
with listings as (
    select
        signs.listing_id,
        any_value(signs.retailer) as retailer,
        arg_max(signs.kind, (signs.category != '', signs.last_run_number)) as stated_kind,
        any_value(parts.own_kind) as own_kind,
        arg_max(signs.category, (signs.category != '', signs.last_run_number)) as category,
        arg_max(signs.leading_word, signs.last_run_number) as leading_word,
        arg_max(signs.doubt, signs.last_run_number) as stated_doubt,
        arg_max(signs.sign, (signs.sign not in ('line', 'company'), signs.last_run_number))
            as stated_sign,
        bool_or(signs.is_known_line) as is_known_line
    from {{ ref('item_signs') }} as signs
    inner join {{ ref('item_parts') }} as parts on signs.item_id = parts.item_id
    group by signs.listing_id
),

answers as (
    select * from ({{ in_force('category_answers') }})
    qualify row_number() over (
            partition by retailer, category, leading_word order by category_answer_id desc
        ) = 1
),

published as (
    select distinct founder_listing_id as listing_id
    from {{ source('raw', 'published_pages') }}
    where kind = 'racket'
),

weighed as (
    select
        listings.*,
        published.listing_id is not null as is_published,
        -- A shop that files a published racket elsewhere raises a question, and withdraws nothing.
        is_published and listings.own_kind = 'racket' and listings.stated_kind != 'racket'
            as is_refiled,
        listings.stated_kind = 'racket' or is_refiled as may_be_racket,
        if(listings.stated_kind = 'racket', listings.stated_sign, null) as sign,
        -- A category of rackets may hold a cover for one, and that is asked about apart.
        whole.is_racket and listings.stated_doubt in ('for_a_racket', 'other_sport')
            as is_unlike_category,
        case
            when not may_be_racket then null
            when sign is null and is_unlike_category then by_word.is_racket
            when sign is null then coalesce(by_word.is_racket, whole.is_racket)
            -- A later bag may be named and priced like a racket, and is still in that category.
            when sign in ('line', 'company') and not whole.is_racket then false
        end as is_answered_racket
    from listings
    left join published on listings.listing_id = published.listing_id
    left join answers as by_word
        on
            listings.retailer = by_word.retailer and listings.category = by_word.category
            and listings.leading_word = by_word.leading_word
    left join answers as whole
        on
            listings.retailer = whole.retailer and listings.category = whole.category
            and whole.leading_word is null
)

select
    listing_id,
    retailer,
    category,
    leading_word,
    is_known_line,
    is_answered_racket,
    case
        when not is_answered_racket then 'other'
        when may_be_racket then 'racket'
        else stated_kind
    end as kind,
    case
        when is_answered_racket is not null then if(is_answered_racket, 'operator', null)
        when may_be_racket then coalesce(sign, if(is_published, 'published', null))
    end as racket_sign,
    case
        when not may_be_racket or sign is not null or is_answered_racket is not null then null
        when is_unlike_category then 'unlike_its_category'
        when is_refiled then 'refiled'
        else stated_doubt
    end as doubt
from weighed
