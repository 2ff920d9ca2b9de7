with items as (
    select
        listing_items.listing_id,
        listing_items.first_run_number,
        listing_items.last_run_number,
        cast(listing_items.first_seen_at as date) as first_day,
        parts.*,
        coalesce(stated.category, '') as category
    from {{ ref('listing_items') }} as listing_items
    inner join {{ ref('item_parts') }} as parts on listing_items.item_id = parts.item_id
    inner join {{ ref('stg_items') }} as stated on listing_items.item_id = stated.item_id
),

titles as (
    select
        title as text_id,
        {{ title_tokens('title') }} as tokens
    from items
    group by title
),

nouns as (
    {{ racket_nouns('titles') }}
),

brands as (
    select
        brand,
        {{ title_tokens('brand') }} as tokens
    from items
    group by brand
),

cues as (
    select list(word) as padel_words from {{ ref('kind_cues') }}
    where role = 'padel'
),

-- The highest price is used, so that a sale cannot make a racket look like something cheaper.
prices as (
    select
        item_id,
        max(greatest(price, list_price)) as price
    from {{ source('raw', 'sightings') }}
    group by item_id
),

worded as (
    select
        items.*,
        titles.tokens,
        nouns.* exclude (text_id, place),
        nouns.place as noun_place,
        list_position(titles.tokens, brands.tokens[1]) as brand_place,
        list_filter(
            titles.tokens, lambda word: list_contains(brands.tokens, word) is not true
        )[1] as leading_word,
        contains(array_to_string(titles.tokens, ' '), 'padel') as says_padel,
        -- `Pala` nearly always means padel, but pickleball has them too.
        list_has_any(titles.tokens, cues.padel_words) as implies_padel
    from items
    cross join cues
    inner join titles on items.title = titles.text_id
    left join nouns on items.title = nouns.text_id
    left join brands on items.brand = brands.brand
)

select
    worded.item_id,
    worded.listing_id,
    worded.retailer,
    worded.category,
    worded.first_day,
    worded.first_run_number,
    worded.last_run_number,
    worded.brand,
    worded.unknown_words,
    coalesce(worded.leading_word, '') as leading_word,
    worded.model_year is not null as is_dated,
    worded.line is not null and len(worded.unknown_words) = 0 as is_known_line,
    -- Shops put the product's noun before the brand, in whatever language.
    list_has_any(
        list_slice(worded.tokens, 1, coalesce(worded.brand_place, 1) - 1), worded.unknown_words
    ) as starts_with_unknown_word,
    worded.follows_link is true as is_for_a_racket,
    case
        when worded.follows_link then false
        when worded.form = 'first'
            then not list_has_any(
                    list_slice(worded.tokens, 1, least(worded.brand_place, worded.noun_place) - 1),
                    worded.unknown_words
                )
        when worded.form = 'last'
            then list_contains(worded.unknown_words, worded.word_after) is not true
        else false
    end as has_racket_noun,
    case
        -- `2 x Head Speed`. Further on in a title, that may be a generation and an X-Series.
        when worded.kind = 'racket' and regexp_matches(worded.title, '^[2-9] ?[xX×] ') then 'pack'
        -- `Padel gear and accessories > Nox` says less of an item than `Pala de padel` does.
        when
            has_racket_noun and worded.kind not in ('pack', 'used')
            and if(worded.kind = 'other_sport', worded.says_padel, worded.implies_padel)
            then worded.own_kind
        else worded.kind
    end as kind,
    coalesce(categories.kind = 'racket', false) as is_in_racket_category,
    worded.says_padel or categories.says_padel is true as says_padel,
    worded.implies_padel or categories.implies_padel is true as implies_padel,
    prices.price / likely.lowest as price_ratio
from worded
left join {{ ref('category_kinds') }} as categories on worded.category = categories.category
left join prices on worded.item_id = prices.item_id
left join {{ ref('stg_feeds') }} as feeds on worded.retailer = feeds.retailer
left join {{ ref('likely_prices') }} as likely on feeds.currency = likely.currency
