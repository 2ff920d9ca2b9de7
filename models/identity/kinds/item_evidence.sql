with clues as (
    select * from {{ ref('item_clues') }}
),

words as (
    select
        item_id,
        retailer,
        brand,
        first_day,
        unnest(unknown_words) as word
    from clues
    where brand is not null
),

brand_words as (
    select
        retailer,
        word,
        min(first_day) as first_day
    from words
    group by retailer, word, brand
),

-- A model's name belongs to one brand. A word that a shop puts on two is more likely a noun.
shared_words as (
    select * from brand_words
    qualify row_number() over (partition by retailer, word order by first_day) = 2
),

with_shared_word as (
    select distinct words.item_id
    from words
    inner join shared_words
        on words.retailer = shared_words.retailer and words.word = shared_words.word
    where shared_words.first_day <= words.first_day
),

weighed as (
    select
        clues.*,
        clues.says_padel or clues.implies_padel or descriptions.says_padel is true as is_padel,
        coalesce(
            descriptions.padel_trait_count > 0
            and descriptions.padel_trait_count + descriptions.common_trait_count
            >= rules.min_specifications,
            false
        ) as has_specifications,
        descriptions.names_other_sport and not (descriptions.says_padel or clues.says_padel)
        and not (clues.implies_padel and has_specifications) as is_of_other_sport,
        with_shared_word.item_id is not null as has_shared_word,
        clues.is_known_line or (clues.is_dated and not clues.starts_with_unknown_word)
            as reads_as_model,
        -- A slip in a price is a question of its own, so a model's name is not held to these.
        clues.price_ratio < rules.trinket_ratio and not reads_as_model as is_trinket,
        clues.price_ratio < 1 and not reads_as_model as is_cheap,
        (clues.price_ratio >= rules.shoe_ratio) is true as is_dear
    from clues
    cross join {{ ref('kind_rules') }} as rules
    left join {{ ref('item_descriptions') }} as descriptions on clues.item_id = descriptions.item_id
    left join with_shared_word on clues.item_id = with_shared_word.item_id
)

select
    item_id,
    listing_id,
    retailer,
    category,
    leading_word,
    first_day,
    first_run_number,
    last_run_number,
    kind,
    is_known_line,
    reads_as_model,
    is_in_racket_category,
    is_dear,
    is_padel,
    case
        when kind != 'racket' or is_for_a_racket or is_of_other_sport or is_trinket then null
        when has_racket_noun then 'noun'
        when is_in_racket_category then 'category'
        when has_specifications then 'specifications'
    end as own_sign,
    case
        when kind != 'racket' or own_sign is not null then null
        when is_for_a_racket then 'for_a_racket'
        when is_of_other_sport then 'other_sport'
        when starts_with_unknown_word then 'unknown_noun'
        when has_shared_word and not is_dear and not is_dated then 'unknown_noun'
        when is_cheap then 'cheap'
    end as objection
from weighed
