{#
Cuts from sentences each run of words that may name a racket, for `read_titles` to read. A run
that is cut wrongly reads as another racket, which can only cost a claim. `rackets` gives the brand
and words of the racket that each page is read for.
#}
{% macro cut_mentions(sentences, rackets=none) -%}
    with split as (
        select
            observation_id,
            racket_id,
            sentence_number,
            regexp_extract_all(
                -- "Meridian (2025)" and "Meridian de 2025" both state a year.
                regexp_replace(
                    sentence, '(?:\(| (?:de|del|of|from|von|di|-) )(20[1-3]\d)\b\)?', ' \1', 'g'
                ),
                '[\pL\pN]+(?:\.\d\b|[-/][\p{Lu}\pN][\pL\pN]*)*|\S'
            ) as words
        from {{ sentences }}
    ),

    words as materialized (
        select
            * exclude (words),
            unnest(words) as word,
            generate_subscripts(words, 1) as place,
            len(words) as word_count
        from split
    ),

    spellings as materialized (
        select
            spelt.word,
            name_words.*,
            regexp_matches(spelt.word, '^\p{Lu}') as is_capital,
            regexp_matches(spelt.word, '^[\d+]') as is_figure,
            regexp_full_match(spelt.word, '20[1-3]\d') as is_year
        from (select distinct word from words) as spelt
        left join {{ ref('name_words') }} as name_words
            on ({{ title_tokens('spelt.word') }})[1] = name_words.token
        where name_words.roles != ['everyday'] or is_capital or is_figure
    ),

    -- Plain words are dropped here, so the windows below see only a small part of each page.
    classed as (
        select
            words.*,
            rackets.brand,
            spellings.token,
            spellings.is_capital,
            spellings.is_figure,
            spellings.is_year,
            coalesce(spellings.roles, []) as uses,
            list_contains(spellings.line_brands, rackets.brand) is true as is_own_line,
            list_contains(spellings.model_brands, rackets.brand) is true as is_own_model,
            (spellings.token in regexp_extract_all(lower(rackets.brand), '\pL+')) is true
                as is_own_brand,
            (
                not list_has_any(uses, ['article', 'name_end', 'model_noun'])
                or (is_capital and list_contains(rackets.model_words, spellings.token))
            ) and (is_capital or is_figure or is_own_line or list_has_any(uses, ['brand', 'variant']))
                as is_name_word,
            list_has_any(uses, ['everyday', 'variant']) as is_everyday,
            is_year or is_own_line or 'brand' in uses or (
                is_capital and list_has_any(uses, ['part_of_brand', 'line', 'variant', 'model'])
            ) as may_start_name
        from words
        inner join spellings on words.word = spellings.word
        inner join {{ rackets or ref('rackets') }} as rackets
            on words.racket_id = rackets.racket_id
    ),

    neighboured as (
        select
            *,
            lag(place) over sentence = place - 1 as touches_previous,
            touches_previous and 'article' in lag(uses) over sentence as follows_article,
            (touches_previous and 'model_noun' in lag(uses) over sentence)
            or (lead(place) over sentence = place + 1 and 'model_noun' in lead(uses) over sentence)
                as touches_model_noun,
            touches_previous and lag(is_name_word) over sentence as continues_run
        from classed
        window sentence as (partition by observation_id, sentence_number order by place)
    ),

    numbered as (
        select
            *,
            max(if(continues_run, null, place)) over sentence as run_place,
            max(if(may_start_name or touches_model_noun, place, null)) over sentence as start_place
        from neighboured
        where is_name_word
        window sentence as (partition by observation_id, sentence_number order by place)
    ),

    runs as (
        select
            observation_id,
            racket_id,
            brand,
            sentence_number,
            run_place as place,
            string_agg(word, ' ' order by numbered.place) as title,
            -- The head of a comparison table runs its names together.
            count(*) filter (where is_own_line) > count(distinct token) filter (where is_own_line)
                as is_list,
            bool_or('brand' in uses or (is_own_brand and is_capital))
            or count(*) filter (where 'part_of_brand' in uses) > 1 as has_brand,
            bool_or(is_year) as has_year,
            bool_or(regexp_full_match(word, '[\d.]+')) as has_figure,
            bool_or(follows_article) as has_article,
            -- "Speed" and "Black" are lines, but more often plain words. A heading is a name.
            bool_or(is_own_line and is_capital and (not is_everyday or follows_article))
            or (bool_or(is_own_line) and (has_brand or has_figure))
            or (bool_or(is_own_line) and count(*) = any_value(word_count))
            or (
                bool_or('line' in uses and is_capital and not is_everyday)
                and (has_brand or has_figure or has_article)
            ) as names_line,
            has_brand and count(*) > 1 and (
                has_year
                or bool_or('brand' in uses and is_capital and not is_everyday and not is_own_brand)
                or bool_or(is_own_model and not is_own_brand and 'everyday' not in uses)
            ) as names_brands_model,
            -- "The Hybrid", "the 2025", "the light version".
            bool_and(is_figure or is_own_model or 'variant' in uses)
            and bool_or(
                (follows_article and (is_capital or is_year))
                or (touches_model_noun and (is_year or not is_figure))
            ) as names_variant
        from numbered
        where start_place >= run_place
        group by observation_id, racket_id, brand, sentence_number, run_place
    )

    select
        observation_id,
        racket_id,
        brand,
        sentence_number,
        place,
        title,
        is_list,
        dense_rank() over (order by title, brand) as title_id
    from runs
    where names_line or names_brands_model or names_variant
{%- endmacro %}
