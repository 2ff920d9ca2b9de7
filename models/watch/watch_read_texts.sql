{{ config(alias='read_texts') }}

with texts as materialized (
    select
        texts.*,
        readings.* exclude (run_id, item_id),
        [coalesce(texts.headline, '')] || string_split(texts.text, chr(10)) as page_lines,
        concat(texts.headline, chr(10), texts.text) as whole_text,
        {{ title_phrase('texts.headline') }} as plain_headline
    from {{ ref('watch_texts') }} as texts
    inner join {{ source('research', 'watch_readings') }} as readings
        on texts.run_id = readings.run_id and texts.item_id = readings.item_id
),

numbered as (
    select
        *,
        flatten(list_transform(
            names, lambda one: if(regexp_matches(one.title, '\d'), one.brands, [])
        )) as brands_with_numbers
    from texts
)

select
    numbered.* exclude (brands, attributes, whole_text, brands_with_numbers),
    word_lists.racket_nouns,
    word_lists.ventures,
    regexp_matches(
        strip_accents(lower(numbered.whole_text)), '\b(' || word_lists.racket_nouns || ')\b'
    ) as says_racket,
    {{ holds_phrase('numbered.plain_headline', 'word_lists.other_goods') }} as is_about_other_goods,
    list_intersect(numbered.attributes, ['shape', 'balance', 'weight', 'core', 'face', 'frame'])
        as measures,
    -- "A drop shot" and "the first set" name no brand. One that is also a plain word needs a
    -- model's number, or capitals that no sentence's start explains.
    list_filter(
        numbered.brands,
        lambda brand: not list_contains(word_lists.everyday_brands, brand)
        or list_contains(numbered.brands_with_numbers, brand)
        or regexp_matches(numbered.whole_text, '(^|\s)\p{Ll}+ ' || brand || '\b')
        or (contains(brand, ' ') and regexp_matches(numbered.whole_text, brand || ' \p{Ll}'))
    ) as brands
from numbered
cross join {{ ref('watch_word_lists') }} as word_lists
