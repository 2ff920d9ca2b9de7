{#
The names that each sentence may use, as `read_prose` takes them. `cited` holds a row of
`citable_claims` for each sentence_id and fact.
#}
{% macro prose_names(cited) -%}
    -- A racket may be called by any beginning of its name, with or without its brand and year.
    -- Its other spellings count too, so that prose outlives a change of the name that shops prefer.
    select distinct
        cited.sentence_id,
        unnest([
            concat_ws(' ', cited.names.brand, beginnings.name),
            concat_ws(' ', cited.names.brand, cited.names.model_year, beginnings.name),
            beginnings.name,
            cast(cited.names.model_year as varchar),
            cited.names.brand || ' racket',
            cited.names.brand || ' model',
            'this ' || cited.names.brand,
            'from ' || cited.names.brand
        ]) as phrase,
        'name' as role,
        [] as means
    from {{ cited }} as cited
    cross join unnest(list_transform(
        generate_series(1, len(string_split(cited.names.name, ' '))),
        lambda size: array_to_string(list_slice(string_split(cited.names.name, ' '), 1, size), ' ')
    ) || cited.names.aliases) as beginnings (name)
    union all
    select
        sentence_id,
        unnest(names.publishers || [names.brand]) as phrase,
        'speaker' as role,
        [if(phrase = names.brand, 'maker', 'publisher:' || phrase)] as means
    from {{ cited }}
    union all
    select
        sentence_id,
        unnest([value, string_split(value, ' ')[-1]]) as phrase,
        'name' as role,
        needs as means
    from {{ cited }}
    where claim_type = 'player'
{%- endmacro %}
