{{ config(alias='models') }}

with pages as materialized (
    select * from {{ ref('watch_read_texts') }}
),

page_lines as materialized (
    select
        item_id,
        racket_nouns,
        unnest(page_lines) as sentence,
        generate_subscripts(page_lines, 1) as sentence_number
    from pages
),

runs as materialized (
    select
        pages.item_id,
        cut.name.line + 1 as sentence_number,
        cut.name.title,
        cut.name.brands,
        list_contains(pages.compared_names, { 'line': cut.name.line, 'title': cut.name.title })
        is true as is_compared,
        false as is_whole_headline
    from pages
    cross join unnest(pages.names) as cut (name)
    union
    -- A maker's product page is headed like a shop's listing, and often leaves the brand out.
    select
        item_id,
        1 as sentence_number,
        page_lines[1] as title,
        [] as brands,
        false as is_compared,
        true as is_whole_headline
    from pages
    where
        len(own_brands) > 0
        and len(measures) >= 2
        and len(string_split(plain_headline, ' ')) <= 7
        and not regexp_matches(
            regexp_replace(
                strip_accents(page_lines[1]), '\b(' || racket_nouns || '|padel|de|da)\b', '', 'g'
            ),
            '(^| )\p{Ll}{2}|[:!?,]'
        )
),

-- A name with no brand is tried under the page's own, and under each that has such a line.
hints as materialized (
    select distinct
        runs.* exclude (brands),
        unnest([null] || pages.own_brands || runs.brands) as brand_hint
    from runs
    inner join pages on runs.item_id = pages.item_id
),

titles as materialized (
    select
        title,
        brand_hint,
        row_number() over (order by title, brand_hint) as title_id
    from hints
    group by title, brand_hint
),

parts as (
    {{ read_titles('titles') }}
),

readings as (
    select
        hints.item_id,
        hints.sentence_number,
        hints.title,
        hints.is_compared,
        hints.is_whole_headline,
        parts.* exclude (title_id),
        parts.model_key in (select rackets.model_key from {{ ref('rackets') }} as rackets)
            as is_known_model,
        list_contains(
            list_transform(pages.own_brands, lambda own: lower(own)), lower(parts.brand)
        ) as is_own_brand,
        is_own_brand or list_contains(pages.brands, parts.brand) as is_brand_on_page
    from hints
    inner join titles
        on hints.title = titles.title and hints.brand_hint is not distinct from titles.brand_hint
    inner join parts on titles.title_id = parts.title_id
    inner join pages on hints.item_id = pages.item_id
    where parts.kind = 'racket' and parts.title_fault is null and parts.brand is not null
    qualify
        rank() over (
            partition by hints.item_id, hints.sentence_number, hints.title
            order by is_brand_on_page desc, is_known_model desc
        ) = 1
),

mentions as (
    select distinct
        readings.* exclude (title),
        page_lines.sentence,
        strpos(page_lines.sentence, split_part(readings.title, ' ', 1)) as place,
        -- In A Headline Like This, any word can pass for part of a name.
        regexp_matches(page_lines.sentence, '(^| )\p{Ll}{4}') as is_prose,
        regexp_matches(
            strip_accents(lower(page_lines.sentence)), '\b(' || page_lines.racket_nouns || ')\b'
        ) as says_racket,
        -- A name with no year means the one year that the page gives it.
        list_distinct(list(readings.model_year) over same_model) as years,
        coalesce(readings.model_year, if(len(years) = 1, years[1], null)) as meant_year
    from readings
    inner join page_lines
        on
            readings.item_id = page_lines.item_id
            and readings.sentence_number = page_lines.sentence_number
    window
        same_model as (partition by readings.item_id, readings.model_key),
        same_words as (partition by readings.item_id, readings.sentence_number, readings.title)
    -- A name that fits two brands equally well is dropped.
    qualify min(readings.brand) over same_words = max(readings.brand) over same_words
        and (meant_year is not null or len(years) = 0)
)

select
    item_id,
    model_key,
    meant_year as model_year,
    any_value(brand) as brand,
    arg_min(name, sentence_number) as name,
    any_value(model_words) as model_words,
    any_value(unknown_words) as unknown_words,
    any_value(line) as line,
    bool_or(is_own_brand) as is_own_brand,
    count(distinct sentence) filter (where not is_compared) as times,
    bool_or(sentence_number = 1 and not is_compared) as is_in_headline,
    bool_and(is_whole_headline) as is_only_whole_headline,
    bool_or(is_prose) as is_in_prose,
    bool_or(is_prose and says_racket) as is_called_racket,
    arg_min(
        if(place > 150, '…' || regexp_replace(sentence[place - 120:], '^\S* ', ''), sentence),
        (sentence_number = 1, not is_prose, sentence_number)
    ) as passage
from mentions
group by item_id, model_key, meant_year
