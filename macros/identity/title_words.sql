{#
A step of read_titles: one row per word or phrase of a title, with its role. `word` is what is
compared, and `shown` is what a page prints.
#}
{% macro title_words(places, entries, brands) -%}
    with entries as (
        select title_entries.*
        from {{ entries }} as title_entries
        inner join {{ brands }} as title_brands using (title_id)
        where (title_entries.brand is null or lower(title_entries.brand) = lower(title_brands.brand))
        -- The operator's word wins, then the brand's own name, then the brand's own word.
        qualify row_number() over (
            partition by title_id, place, last_place
            order by
                word_id desc,
                (role = 'brand' and means = title_brands.brand) desc,
                title_entries.brand nulls last
        ) = 1
    ),

    -- Of two phrases that overlap, the longer wins, and then the earlier.
    phrases as (
        select entries.*
        from entries
        anti join entries as rival
            on entries.title_id = rival.title_id
            and rival.last_place > rival.place
            and rival.place <= entries.last_place and rival.last_place >= entries.place
            and (rival.place - rival.last_place, rival.place)
                < (entries.place - entries.last_place, entries.place)
    ),

    placed as (
        select
            title_places.title_id,
            title_places.place,
            title_brands.brand,
            title_brands.tokens[title_places.place] as token,
            array_to_string(title_brands.tokens[title_places.place + 1:title_places.place + 2], ' ')
                as tokens_after,
            title_brands.tokens[nullif(title_places.place - 1, 0)] as token_before,
            title_places.place between title_brands.brand_place and title_brands.brand_last_place
                or (phrases.role = 'brand' and phrases.means = title_brands.brand) as is_own_brand,
            phrases.role as known_role,
            phrases.means,
            phrases.brand is not null as is_brands_word,
            link_words.word is not null and players.title_id is not null as precedes_player
        from {{ places }} as title_places
        inner join {{ brands }} as title_brands using (title_id)
        left join phrases
            on title_places.title_id = phrases.title_id
            and title_places.place between phrases.place and phrases.last_place
        left join {{ ref('link_words') }} as link_words
            on title_brands.tokens[title_places.place] = link_words.word
        left join (select distinct title_id, place from {{ entries }} where role = 'player') as players
            on title_places.title_id = players.title_id and title_places.place + 1 = players.place
        where coalesce(phrases.place, title_places.place) = title_places.place
    ),

    classed as (
        select
            title_id,
            place,
            brand,
            case
                when is_own_brand and coalesce(known_role, '') != 'not_racket' then 'noise'
                -- Head's `Speed Pro X` can also come before a player, though not after the year.
                when precedes_player
                    and (not is_brands_word or regexp_full_match(token_before, '(20)?[1-3]\d'))
                    then 'noise'
                when known_role is not null then known_role
                when regexp_full_match(token, '[2-4]\d\d')
                    and regexp_matches(tokens_after, '^(\d{3} )?(g|gr|grs|gramos|grams)\b')
                    then 'weight'
                when regexp_full_match(token, '20[1-3]\d') then 'year'
                -- 26 is a year, and 09 and 33 are not.
                when regexp_full_match(token, '\d\d') and try_cast(token as integer)
                    between 18 and year(clock.as_of) - 1999
                    then 'year'
                when regexp_full_match(token, 'v?[01]?\d(\.\d)?') then 'generation'
                when regexp_full_match(token, '\d{1,2}k') then 'variant'
                when regexp_full_match(token, '1[468]x[12]\d') then 'not_racket'
                when regexp_matches(token, '\d{5}')
                    or (len(token) >= 9 and regexp_matches(token, '\pL\d+\pL')) then 'code'
                when regexp_full_match(token, '\d+') then 'model'
                else 'unknown'
            end as role,
            coalesce(means, token) as spelling,
            case role
                when 'year' then '20' || right(spelling, 2)
                when 'generation' then regexp_replace(lower(spelling), '^(?:0|[a-z]+)(\d)|\.0$', '\1', 'g')
                when 'not_racket' then coalesce(means, 'other_sport')
                else strip_accents(lower(spelling))
            end as word,
            case
                when spelling != lower(spelling) then spelling
                when len(spelling) <= 2 or not regexp_matches(spelling, '^[^\d]*[aeiouy][^\d]*$')
                    then upper(spelling)
                else upper(spelling[1]) || spelling[2:]
            end as shown,
            -- `Ultimate Pro + 2026` is one racket; a plus before a brand starts a second product.
            token_before = '+' and (is_own_brand or known_role in ('brand', 'not_racket')) as is_joined
        from placed
        cross join {{ ref('stg_clock') }} as clock
    ),

    titled as (
        select *, list(word) over (partition by title_id) as words from classed
    )

    select
        *,
        role in ('model', 'variant', 'edition', 'generation', 'colour', 'unknown', 'brand')
            as is_in_name
    from (
        select titled.* replace (if(optional_words.word is null, titled.role, 'optional') as role)
        from titled
        left join {{ ref('optional_words') }} as optional_words
            on titled.word = optional_words.word
            and (optional_words.brand is null or titled.brand = optional_words.brand)
            and list_has_all(titled.words, string_split(optional_words.beside, '+'))
    )
    qualify row_number() over (partition by title_id, role, word order by place) = 1 or is_joined
{%- endmacro %}
