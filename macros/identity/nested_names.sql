{#
From rows of (family, words), each pair (family, fewer_words, more_words) where the second holds all
of the first. It must then hold the first's rarest word, so only those are compared.
#}
{% macro nested_names(names) -%}
    with numbered as materialized (
        select *, row_number() over () as number
        from (select distinct family, words from {{ names }})
    ),

    words as (
        -- Every name holds the empty word, so that a name with no words is inside all the others.
        select number, family, unnest(list_distinct(words || [''])) as word from numbered
    ),

    rarest as (
        select number, family, arg_min(word, uses) as word
        from (select *, count(*) over (partition by family, word) as uses from words)
        group by number, family
    ),

    compared as materialized (
        select rarest.number as shorter, words.number as longer
        from rarest
        inner join words on rarest.family = words.family and rarest.word = words.word
    )

    select fewer.family, fewer.words as fewer_words, more.words as more_words
    from compared
    inner join numbered as fewer on compared.shorter = fewer.number
    inner join numbered as more on compared.longer = more.number
    where list_has_all(more.words, fewer.words)
{%- endmacro %}
