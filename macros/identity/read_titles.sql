{#
The catalogue's title rules. From rows of (title_id, title, brand_hint), one row of parts a title.
Research reads the names on a page through this same macro.
#}
{% macro read_titles(titles) -%}
with title_tokens as (
    select
        title_id,
        {{ title_phrase('brand_hint') }} as hint,
        -- One spelling for a brand that no seed knows, and not the one in capitals.
        max(trim(brand_hint)) over (partition by lower(trim(brand_hint))) as stated_brand,
        {{ title_tokens('title') }} as tokens
    from {{ titles }}
),

-- Shops also write `Cross It` as `Crossit`, `AT10` as `AT 10`, and `Tattoo` as `Tatoo`.
title_vocabulary as materialized (
    select * from {{ ref('vocabulary') }}
    union all
    select respaced.*
    from (
        select distinct * replace (unnest([
            replace(phrase, ' ', ''),
            regexp_replace(phrase, '^(\pL{2,})(\d+)$', '\1 \2'),
            if(len(phrase) >= 6, regexp_replace(phrase, '(l)l|(n)n|(r)r|(s)s|(t)t', '\1\2\3\4\5'), phrase)
        ]) as phrase)
        from {{ ref('vocabulary') }}
        where role = 'model'
    ) as respaced
    anti join {{ ref('vocabulary') }} as stated
        on respaced.phrase = stated.phrase and coalesce(stated.brand = respaced.brand, true)
),

title_places as (
    select title_id, tokens, unnest(generate_series(1, len(tokens))) as place from title_tokens
),

title_phrases as (
    select
        title_id,
        place,
        place + lengths.extra as last_place,
        array_to_string(tokens[place:place + lengths.extra], ' ') as phrase
    from title_places
    inner join (
        select distinct split_part(phrase, ' ', 1) as token, len(string_split(phrase, ' ')) - 1 as extra
        from title_vocabulary
    ) as lengths on tokens[place] = lengths.token
    where place + lengths.extra <= len(tokens)
),

title_entries as (
    select title_phrases.*, vocabulary.* exclude (phrase)
    from title_phrases
    inner join title_vocabulary as vocabulary using (phrase)
),

title_brands as ({{ title_brands('title_tokens', 'title_entries') }}),

title_words as ({{ title_words('title_places', 'title_entries', 'title_brands') }}),

title_lists as (
    select
        title_id,
        arg_min(word, (word != 'pack', place)) filter (role = 'not_racket') as other_kind,
        list(distinct word order by word) filter (role = 'year') as years,
        list(distinct word order by word) filter (role = 'player') as players,
        list(distinct word order by word) filter (role = 'code') as title_codes,
        list(distinct word order by word) filter (role = 'unknown') as unknown_words,
        list(distinct word order by word) filter (role = 'generation') as generations,
        list(distinct word order by word) filter (role in ('variant', 'edition')) as variants,
        -- Black and red is not red and black, so colours keep their order.
        list(word order by place) filter (role = 'colour') as colours,
        list(distinct word order by word) filter (is_in_name) as model_words,
        list(distinct word order by word) filter (role in ('model', 'variant', 'edition'))
            as defining_words,
        list(distinct word order by word) filter (role in ('model', 'unknown')) as line_words,
        arg_min(word, (role = 'unknown', place)) filter (role in ('model', 'unknown')) as line,
        string_agg(shown, ' ' order by place) filter (is_in_name) as name,
        string_agg(shown, ' ' order by place) filter (is_in_name or role = 'optional') as full_name,
        list(distinct word order by word) filter (role = 'optional') as optional_words,
        list(distinct shown order by shown) filter (role = 'player') as player_names,
        bool_or(role = 'edition') as is_edition,
        bool_or(role = 'weight') as has_weight,
        bool_or(role = 'brand') as names_other_brand,
        bool_or(is_joined) as joins_products
    from title_words
    group by title_id
)

select
    title_brands.title_id,
    if(title_lists.joins_products, 'pack', coalesce(title_lists.other_kind, 'racket')) as kind,
    title_brands.brand,
    replace(title_lists.name, ' +', '+') as name,
    replace(title_lists.full_name, ' +', '+') as full_name,
    title_lists.line,
    {%- for part in ['model_words', 'defining_words', 'line_words', 'generations', 'variants',
        'players', 'colours', 'unknown_words', 'title_codes', 'optional_words', 'player_names'] %}
    coalesce(title_lists.{{ part }}, []) as {{ part }},
    {%- endfor %}
    if(len(title_lists.years) = 1, cast(title_lists.years[1] as integer), null) as model_year,
    -- The brand's words are in the key, so a title can name a brand that only another feed states.
    array_to_string(
        list_sort(list_distinct(
            {{ title_tokens("coalesce(title_brands.brand, '')") }}
            || list_filter(model_words, lambda word: not list_contains(coalesce(colours, []), word))
        )) || coalesce(colours, []),
        ' '
    ) as model_key,
    coalesce(title_lists.is_edition, false) as is_edition,
    coalesce(title_lists.has_weight, false) as has_weight,
    case
        when title_lists.name is null then 'no_model_name'
        when len(title_lists.years) > 1 then 'two_years'
        when title_lists.names_other_brand then 'two_brands'
    end as title_fault
from title_brands
left join title_lists using (title_id)
{%- endmacro %}
