{{ config(alias='names') }}

{% set excerpt_length = '{260}' %}

with pages as materialized (
    select * from {{ ref('watch_page_rackets') }}
),

page_lines as (
    select
        item_id,
        brands,
        unnest(page_lines) as sentence,
        generate_subscripts(page_lines, 1) as sentence_number
    from pages
    where len(brands) > 0
),

-- With no racket to quote, the first line that names a brand is shown.
brand_passages as (
    select
        item_id,
        arg_min(sentence, sentence_number) as passage
    from page_lines
    where
        sentence_number > 1
        and len(sentence) > 60
        and list_bool_or(
            list_transform(brands, lambda brand: contains(lower(sentence), lower(brand)))
        )
    group by item_id
),

-- The line after a warning's heading says what it is about.
warning_lines as (
    select * from {{ ref('watch_new_lines') }}
    qualify is_warning or lag(is_warning) over (partition by item_id order by line_number)
),

warnings as (
    select
        item_id,
        string_agg(line, ' ' order by line_number) as passage
    from warning_lines
    group by item_id
)

select
    pages.item_id,
    pages.run_id,
    pages.publisher,
    pages.role,
    pages.headline,
    pages.rackets,
    pages.brands,
    regexp_replace(
        coalesce(
            warnings.passage, pages.passage, brand_passages.passage,
            replace(pages.text, chr(10), ' ')
        ),
        '^(.{{ excerpt_length }}\S{0,30}).+', '\1…'
    ) as excerpt,
    len(pages.rackets) > 0
    or pages.names_rival_model
    or len({{ words_not_in('pages.brands', 'pages.own_brands') }}) > 0
    -- A maker's pages all name the maker, so they must also hold a word for a racket.
    or (len(pages.own_brands) > 0 and pages.says_racket) as has_names
from pages
left join brand_passages on pages.item_id = brand_passages.item_id
left join warnings on pages.item_id = warnings.item_id
