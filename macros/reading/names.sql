{# From a table of readings, one row per name and brand under which to read it. #}
{% macro names_in(readings) -%}
    select reading_id, name_number, name.* exclude (brands), unnest(name.brands) as brand_hint
    from (
        select reading_id, unnest(names) as name, generate_subscripts(names, 1) - 1 as name_number
        from {{ readings }}
    )
    where name.is_certain
{%- endmacro %}

{# From rows of distinct (title, brand_hint), what the title rules make of each. #}
{% macro read_names(names) -%}
    with titles as materialized (
        select *, row_number() over () as title_id from {{ names }}
    ),

    parts as ({{ read_titles('titles') }})

    select
        titles.title,
        titles.brand_hint,
        parts.kind = 'racket' and coalesce(parts.title_fault, 'no_model_name') = 'no_model_name'
            as is_one_racket,
        parts.brand,
        parts.model_key,
        parts.model_words,
        parts.defining_words,
        parts.generations,
        parts.line,
        parts.model_year
    from titles
    inner join parts using (title_id)
{%- endmacro %}

{#
Whether a name could mean a racket of `racket_names`, were the text known to be about it. "The
Meridian" may be short for the Meridian 03, unless a plain Meridian is sold in the same season.
#}
{% macro name_fits(name, year, racket) -%}
    (
        {{ name }}.is_one_racket
        and {{ name }}.brand = {{ racket }}.brand
        and ({{ year }} = {{ racket }}.model_year) is not false
        and list_has_all({{ racket }}.words, {{ name }}.model_words)
        -- With a year it is a whole name, and one that leaves out "Control" is another racket's.
        and ({{ name }}.model_year is null or list_has_all({{ name }}.model_words, {{ racket }}.variants))
        and not list_contains(
            {{ racket }}.sibling_names, concat_ws(' ', {{ name }}.model_key, coalesce({{ year }}, {{ racket }}.model_year))
        )
    )
{%- endmacro %}

{# A URL as it is compared: without its scheme, www, fragment, tracking or last slash. #}
{% macro page_address(url) -%}
    regexp_replace(
        lower({{ url }}), '^https?://(www\.)?|/?#.*|/$|/?[?&](utm_\w+|gclid|srsltid|ref)=[^&#]*', '', 'g'
    )
{%- endmacro %}

{# The shop's own address, where a network's tracking link carries it. #}
{% macro shop_link(url) -%}
    coalesce(
        try(url_decode(nullif(regexp_extract({{ url }}, '(?i)[?&]\w+=(https?(:|%3A)[^&]+)', 1), ''))),
        {{ url }}
    )
{%- endmacro %}
