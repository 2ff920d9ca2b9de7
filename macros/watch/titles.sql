{# The marks that part a page's headline from its site's name, and seldom anything else. #}
{% macro title_marks() -%}
    [|·•~>]|::
{%- endmacro %}

{# Whether a piece of a title is the publisher's name, or spells the site's address. #}
{% macro names_site(piece, site, publisher) -%}
    coalesce(list_contains(
        list_transform(
            string_split({{ site }}, '.')[:-2] || [{{ site }}, {{ publisher }}],
            lambda spelling: {{ plain_name('spelling') }}
        ),
        {{ plain_name(piece) }}
    ), false)
{%- endmacro %}
