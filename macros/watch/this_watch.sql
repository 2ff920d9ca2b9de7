{# The latest run of the watch, whose time and settings the rules use. #}
{% macro this_watch() -%}
    select * from {{ source('research', 'watch_runs') }}
    order by run_id desc
    limit 1
{%- endmacro %}

{# Whether a text holds one of a list of phrases as whole words, by the catalogue's spelling. #}
{% macro holds_phrase(plain_text, plain_phrases) -%}
    coalesce(list_bool_or(list_transform(
        {{ plain_phrases }},
        lambda phrase: phrase != '' and contains(' ' || {{ plain_text }} || ' ', ' ' || phrase || ' ')
    )), false)
{%- endmacro %}

{# The phrases of one role in the seed watch_words, as a query for one list. #}
{% macro watch_phrases(role) -%}
    select flatten(list(string_split(phrases, '|'))) as phrases
    from {{ ref('watch_words') }}
    where role = '{{ role }}'
{%- endmacro %}

{# The site of a page's key. #}
{% macro site_of(key) -%}
    regexp_extract({{ key }}, '^[^/?]*')
{%- endmacro %}
