{# The id of the racket that this listing founds, or would found. #}
{% macro racket_id(listing_id) -%}
    'r' || left({{ listing_id }}, 12)
{%- endmacro %}
