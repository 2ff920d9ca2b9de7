{#
A step of read_titles: each title's brand. A brand column may be empty, junk (`Pack`), cut short
(`Royal`), drawn out (`Vairo Padel`) or the shop's own name, and a maker's shop leaves the brand
out of the title.
#}
{% macro title_brands(tokens, entries) -%}
    with named as (
        select
            title_id,
            arg_min(means, (place, -last_place)) as brand,
            min(place) as place
        from {{ entries }}
        where role = 'brand'
        group by title_id
    ),

    hints as (
        select phrase, arg_max(role, word_id) as role, arg_max(means, word_id) as means
        from {{ ref('vocabulary') }}
        where brand is null
        group by phrase
    ),

    leading_brands as (
        select stated.hint, arg_max(hints.means, len(hints.phrase)) as brand
        from (select distinct hint from {{ tokens }}) as stated
        inner join hints on starts_with(stated.hint, hints.phrase || ' ')
        where hints.role = 'brand'
        group by stated.hint
    ),

    -- `Zefira Padel` is Zefira. `Royal Padel` and `Hybrid Padel` are whole names.
    shortened as (
        select title_tokens.* replace (
            if(is_short, short_hint, hint) as hint,
            if(is_short, regexp_replace(stated_brand, '\s+\S+$', ''), stated_brand) as stated_brand
        )
        from (
            select
                *,
                regexp_replace(hint, ' padel$', '') as short_hint,
                short_hint != hint and not exists (
                    select 1 from hints where hints.phrase = hint
                ) and not exists (select 1 from hints where hints.phrase = short_hint) as is_short
            from {{ tokens }}
        ) as title_tokens
    ),

    hinted as (
        select
            title_tokens.*,
            if(hints.role = 'brand', hints.means, null) as known_brand,
            leading_brands.brand as leading_brand,
            hints.role is null and title_tokens.hint != '' as is_new_brand,
            ' ' || array_to_string(tokens, ' ') || ' ' as spaced,
            -- The spaces before the hint count the words before it.
            len(regexp_extract_all(
                left(spaced, nullif(instr(spaced, ' ' || title_tokens.hint || ' '), 0)), ' '
            )) as hint_place
        from shortened as title_tokens
        left join hints on title_tokens.hint = hints.phrase
        left join leading_brands on title_tokens.hint = leading_brands.hint
    )

    select
        hinted.title_id,
        hinted.tokens,
        hinted.is_new_brand and (
            coalesce(named.brand, hinted.leading_brand) is null or hinted.hint_place < named.place
        ) is true as is_unseeded,
        coalesce(
            hinted.known_brand, if(is_unseeded, hinted.stated_brand, named.brand), hinted.leading_brand
        ) as brand,
        if(is_unseeded, hinted.hint_place, null) as brand_place,
        brand_place + len(string_split(hinted.hint, ' ')) - 1 as brand_last_place
    from hinted
    left join named using (title_id)
{%- endmacro %}
