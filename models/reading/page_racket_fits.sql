{{ config(materialized='quick_view') }}

with names as (
    select
        names.* exclude (title, brand_hint),
        parts.*
    from ({{ names_in(ref('page_readings')) }}) as names
    inner join {{ ref('name_parts') }} as parts
        on names.title = parts.title and names.brand_hint = parts.brand_hint
),

-- A name with no year takes the one that its paragraph last gave it, else its page's headings'.
-- A year in passing is none of those: "unlike the 2024" does not date the page.
dated as (
    select
        names.*,
        readings.brands as page_brands,
        list_distinct(list(names.model_year) filter (names.is_headline) over model) as headed,
        list_distinct(list(names.model_year) filter (names.is_leading) over model) as led,
        coalesce(
            last_value(names.model_year ignore nulls) over (
                partition by names.reading_id, names.model_key, names.line_number
                order by names.name_number
            ),
            if(len(headed) = 1, headed[1], null),
            if(bool_or(names.is_headline) over model, readings.season, null),
            if(len(led) = 1 and readings.is_list, led[1], null)
        ) as meant_year
    from names
    inner join {{ ref('page_readings') }} as readings on names.reading_id = readings.reading_id
    window model as (partition by names.reading_id, names.model_key)
),

compared as (
    select
        dated.reading_id,
        dated.name_number,
        dated.is_headline,
        rackets.racket_id,
        dated.line is not null as has_line,
        list_contains(dated.page_brands, rackets.brand) as has_brand,
        {{ name_fits('dated', 'dated.meant_year', 'rackets') }} as fits,
        case
            when not dated.is_one_racket or dated.model_key != rackets.model_key then null
            when dated.meant_year = rackets.model_year then 1
            when dated.model_year is null and rackets.model_year is null then 2
            when dated.meant_year is null and rackets.needs_no_year then 3
        end as closeness,
        -- All of the racket's name and a word that nobody knows: a sibling, or only a slogan.
        dated.is_one_racket
        and list_has_all(dated.model_words, rackets.model_words)
        and list_has_all(rackets.words, dated.defining_words || dated.generations)
        and (dated.meant_year = rackets.model_year) is not false as is_longer
    from dated
    inner join {{ ref('racket_names') }} as rackets on dated.brand = rackets.brand
    where list_has_any(rackets.words, dated.model_words) or len(dated.model_words) = 0
),

ranked as (
    select
        *,
        (closeness = min(closeness) over (partition by reading_id, name_number)) is true as is_exact
    from compared
    where fits or is_longer or closeness is not null
),

named as (
    select
        *,
        bool_or(is_exact) over (partition by reading_id, racket_id) as is_named
    from ranked
),

-- In a comparison, a short name means the one racket named in full that it fits.
settled as (
    select
        *,
        is_exact or (
            fits and is_named and not bool_or(is_exact) over name
            and count(distinct racket_id) filter (fits and is_named) over name = 1
        ) as is_sure
    from named
    window name as (partition by reading_id, name_number)
),

headlines as (
    select
        names.reading_id,
        list_sort(list(distinct names.name_number)) as headline_names
    from dated as names
    semi join dated as headlines
        on
            names.reading_id = headlines.reading_id
            and headlines.is_headline
            and names.model_key = headlines.model_key
            and names.meant_year is not distinct from headlines.meant_year
    group by names.reading_id
),

page_codes as (
    select
        reading_id,
        flatten(list_transform(codes, lambda code: [
            lpad(code, 14, '0'), regexp_replace(upper(code), '[^A-Z0-9]', '', 'g')
        ])) as codes
    from {{ ref('page_texts') }}
    where len(codes) > 0
),

gathered as (
    select
        reading_id,
        racket_id,
        bool_or(has_brand) as has_brand,
        bool_or(is_exact and is_headline) as is_headline,
        bool_or(is_headline) as suits_headline,
        list(name_number) as suiting_names,
        list_sort(list_distinct(list(if(is_sure, name_number, null)))) as sure_names,
        list_sort(list_distinct(list(if(fits or is_exact, name_number, null)))) as fitting_names
    from settled
    group by reading_id, racket_id
    having bool_or(has_line or is_exact)
)

select
    gathered.* exclude (suits_headline, suiting_names),
    rackets.addresses,
    list_has_any(page_codes.codes, rackets.codes) is true as has_code,
    headlines.reading_id is not null and not gathered.suits_headline as is_under_another_name,
    -- Where one name in the headline suits the racket, any other there is another racket's.
    list_filter(
        coalesce(headlines.headline_names, []),
        lambda name: not gathered.suits_headline or list_contains(gathered.suiting_names, name)
    ) as headline_names
from gathered
inner join {{ ref('racket_names') }} as rackets on gathered.racket_id = rackets.racket_id
left join headlines on gathered.reading_id = headlines.reading_id
left join page_codes on gathered.reading_id = page_codes.reading_id
