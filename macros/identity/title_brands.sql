{#
A step of read_titles: each title's brand. A brand column may be empty, junk (`Pack`), cut short
(`Royal`) or the shop's own name, and a maker's shop leaves the brand out of the title.
#}
{% macro title_brands() -%}
    with named as (
        select
            title_id,
            arg_min(means, (place, -last_place)) as brand,
            min(place) as place
        from title_entries
        where role = 'brand'
        group by title_id
    ),

    hints as (
        select phrase, arg_max(role, word_id) as role, arg_max(means, word_id) as means
        from {{ ref('vocabulary') }}
        where brand is null
        group by phrase
    ),

    hinted as (
        select
            title_tokens.*,
            if(hints.role = 'brand', hints.means, null) as known_brand,
            hints.role is null and hint != '' as is_new_brand,
            ' ' || array_to_string(tokens, ' ') || ' ' as spaced,
            -- The spaces before the hint count the words before it.
            len(regexp_extract_all(
                left(spaced, nullif(instr(spaced, ' ' || hint || ' '), 0)), ' '
            )) as hint_place
        from title_tokens
        left join hints on title_tokens.hint = hints.phrase
    )

    select
        hinted.title_id,
        hinted.tokens,
        hinted.is_new_brand and (named.brand is null or hinted.hint_place < named.place) is true
            as is_unseeded,
        coalesce(hinted.known_brand, if(is_unseeded, hinted.stated_brand, named.brand)) as brand,
        if(is_unseeded, hinted.hint_place, null) as brand_place,
        brand_place + len(string_split(hinted.hint, ' ')) - 1 as brand_last_place
    from hinted
    left join named using (title_id)
{%- endmacro %}
