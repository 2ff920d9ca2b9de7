{# Of a list such as ['balance=low', 'level=beginner'], the term for one of the finder's parameters. #}
{% macro term_for(terms, parameter) -%}
    list_filter({{ terms }}, lambda term: starts_with(term, {{ parameter }} || '='))[1]
{%- endmacro %}
