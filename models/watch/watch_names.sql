{{ config(alias='names') }}

{% set excerpt_length = '{260}' %}
{% set racket_nouns = 'rac(k|qu)ets?|palas?|raquetas?|raquettes?|racchett[ae]|\\w*schlagers?' %}
-- A maker puts its name before these too, and none is a racket.
{% set other_ventures = [
    'academy', 'award', 'awards', 'camp', 'catalog', 'catalogo', 'catalogue', 'challenge',
    'championship', 'clinic', 'club', 'coleccion', 'collection', 'collezione', 'copa', 'cup', 'day',
    'days', 'experience', 'kollektion', 'league', 'liga', 'master', 'masters', 'open', 'range',
    'shop', 'store', 'summit', 'torneo', 'tour', 'tournament', 'trophy',
] %}

with run as (
    {{ this_watch() }}
),

texts as materialized (
    select
        texts.*,
        readings.* exclude (run_id, item_id)
    from {{ ref('watch_texts') }} as texts
    inner join {{ source('research', 'watch_readings') }} as readings
        on texts.run_id = readings.run_id and texts.item_id = readings.item_id
),

word_lists as (
    select list(phrase) as other_goods
    from {{ ref('vocabulary') }}
    where role = 'not_racket'
),

pages as materialized (
    select
        texts.item_id,
        texts.own_brands,
        [coalesce(texts.headline, '')] || string_split(texts.text, chr(10)) as page_lines,
        {{ title_phrase('texts.headline') }} as plain_headline,
        regexp_matches(
            strip_accents(lower(array_to_string(page_lines, ' '))), '\b({{ racket_nouns }})\b'
        ) as says_racket,
        {{ holds_phrase('plain_headline', 'word_lists.other_goods') }} as is_about_other_goods,
        list_intersect(texts.attributes, ['shape', 'balance', 'weight', 'core', 'face', 'frame'])
            as measures,
        texts.brands
    from texts
    cross join word_lists
),

page_brands as (
    select
        item_id,
        brands
    from pages
    where len(brands) > 0
),

page_lines as materialized (
    select
        item_id,
        unnest(page_lines) as sentence,
        generate_subscripts(page_lines, 1) as sentence_number
    from pages
),

runs as materialized (
    select
        texts.item_id,
        cut.name.line + 1 as sentence_number,
        cut.name.title,
        cut.name.brands
    from texts
    cross join unnest(texts.names) as cut (name)
    union
    -- A maker's product page is headed like a shop's listing, and often leaves the brand out.
    select
        item_id,
        1 as sentence_number,
        page_lines[1] as title,
        [] as brands
    from pages
    where
        len(own_brands) > 0
        and len(measures) >= 2
        and len(string_split(plain_headline, ' ')) <= 7
        and not regexp_matches(
            regexp_replace(page_lines[1], '\b({{ racket_nouns }}|p[aá]del|de|da)\b', '', 'g'),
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
        parts.* exclude (title_id),
        parts.model_key in (select rackets.model_key from {{ ref('rackets') }} as rackets)
            as is_known_model,
        list_contains(
            list_transform(pages.own_brands, lambda own: lower(own)), lower(parts.brand)
        ) as is_own_brand,
        is_own_brand or list_contains(page_brands.brands, parts.brand) is true as is_brand_on_page
    from hints
    inner join titles
        on hints.title = titles.title and hints.brand_hint is not distinct from titles.brand_hint
    inner join parts on titles.title_id = parts.title_id
    inner join pages on hints.item_id = pages.item_id
    left join page_brands on hints.item_id = page_brands.item_id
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
        regexp_matches(strip_accents(lower(page_lines.sentence)), '\b({{ racket_nouns }})\b')
            as says_racket,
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
    -- Two brands that fit equally well are no reading at all.
    qualify min(readings.brand) over same_words = max(readings.brand) over same_words
        and (meant_year is not null or len(years) = 0)
),

models as materialized (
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
        count(distinct sentence) as times,
        bool_or(sentence_number = 1) as is_in_headline,
        bool_or(is_prose) as is_in_prose,
        bool_or(is_prose and says_racket) as is_called_racket,
        arg_min(
            if(place > 150, '…' || regexp_replace(sentence[place - 120:], '^\S* ', ''), sentence),
            (sentence_number = 1, not is_prose, sentence_number)
        ) as passage
    from mentions
    group by item_id, model_key, meant_year
),

-- Unresolved listings count too. A name that is short for one of these is no new model.
on_sale as (
    select distinct
        listings.brand,
        listings.model_words,
        coalesce(listings.model_year, rackets.model_year) as model_year
    from {{ ref('listing_parts') }} as listings
    left join {{ ref('resolutions') }} as resolutions
        on listings.listing_id = resolutions.listing_id
    left join {{ ref('rackets') }} as rackets on resolutions.racket_id = rackets.racket_id
    where listings.kind = 'racket'
),

unlisted as (
    select models.* from models
    anti join on_sale
        on
            models.brand = on_sale.brand
            and list_has_all(on_sale.model_words, models.model_words)
            and (models.model_year = on_sale.model_year) is not false
),

announced as (
    select
        unlisted.item_id,
        unlisted.model_key,
        unlisted.model_year
    from unlisted
    cross join run
    inner join pages on unlisted.item_id = pages.item_id
    where
        unlisted.is_own_brand
        and unlisted.line is not null
        and (unlisted.model_year < year(run.started_at)) is not true
        and not pages.is_about_other_goods
        and not list_has_any(unlisted.unknown_words, {{ other_ventures }})
        and (
            (unlisted.is_in_headline and len(pages.measures) >= 2 and pages.says_racket)
            or (
                pages.says_racket and len(unlisted.unknown_words) = 0
                and (unlisted.is_in_prose or unlisted.is_in_headline)
            )
            or (
                unlisted.is_called_racket
                and (unlisted.model_year is not null or unlisted.is_in_headline)
            )
        )
),

matched as (
    select
        models.*,
        rackets.racket_id,
        concat_ws(
            ' ', models.brand, coalesce(rackets.name, models.name),
            coalesce(rackets.model_year, models.model_year)
        ) as full_name,
        models.model_year is null and count(rackets.racket_id) over same_name > 1
            as is_year_assumed,
        announced.item_id is not null as is_announced
    from models
    left join {{ ref('rackets') }} as rackets
        on
            models.model_key = rackets.model_key
            and coalesce(models.model_year, rackets.model_year, 0) = coalesce(rackets.model_year, 0)
    left join announced
        on
            models.item_id = announced.item_id
            and models.model_key = announced.model_key
            and models.model_year is not distinct from announced.model_year
    where rackets.racket_id is not null or announced.item_id is not null
    window same_name as (partition by models.item_id, models.model_key, models.model_year)
    -- With no year, a racket that has none fits best, and then the latest season.
    qualify
        row_number() over (
            same_name order by rackets.model_year desc nulls first, rackets.racket_id asc
        ) = 1
),

-- A racket that is named in passing is not what the page is about.
weighed as (
    select
        *,
        if(
            bool_or(is_in_headline) over page, is_in_headline, 2 * times >= max(times) over page
        ) as is_subject
    from matched
    window page as (partition by item_id)
),

page_rackets as (
    select
        item_id,
        list(
            {
                'name': full_name, 'racket_id': racket_id, 'model_key': model_key,
                'model_year': model_year, 'is_subject': is_subject,
                'is_year_assumed': is_year_assumed, 'is_announced': is_announced
            }
            order by is_announced desc, is_subject desc, times desc, full_name asc
        ) as rackets,
        arg_max(passage, (is_announced, is_subject, times, full_name)) as passage
    from weighed
    group by item_id
),

-- With no racket to quote, the first line that names a brand is shown.
brand_passages as (
    select
        page_lines.item_id,
        arg_min(page_lines.sentence, page_lines.sentence_number) as passage
    from page_lines
    inner join page_brands on page_lines.item_id = page_brands.item_id
    where
        page_lines.sentence_number > 1
        and len(page_lines.sentence) > 60
        and list_bool_or(list_transform(
            page_brands.brands, lambda brand: contains(lower(page_lines.sentence), lower(brand))
        ))
    group by page_lines.item_id
)

select
    texts.* exclude (text, own_brands, names, brands, attributes),
    coalesce(page_rackets.rackets, []) as rackets,
    coalesce(page_brands.brands, []) as brands,
    regexp_replace(
        coalesce(page_rackets.passage, brand_passages.passage, replace(texts.text, chr(10), ' ')),
        '^(.{{ excerpt_length }}\S{0,30}).+', '\1…'
    ) as excerpt,
    page_rackets.item_id is not null
    or len({{ words_not_in('coalesce(page_brands.brands, [])', 'texts.own_brands') }}) > 0
    -- Every page of a maker's names the maker, so there it takes a word for a racket.
    or (len(texts.own_brands) > 0 and pages.says_racket is true)
    or texts.item_id in (
        select models.item_id from models
        where not models.is_own_brand
    ) as has_names
from texts
left join pages on texts.item_id = pages.item_id
left join page_rackets on texts.item_id = page_rackets.item_id
left join page_brands on texts.item_id = page_brands.item_id
left join brand_passages on texts.item_id = brand_passages.item_id
