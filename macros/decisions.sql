{# The verdicts that say where a listing belongs. #}
{% macro placing_verdicts() -%}
    ['same', 'new', 'not_racket']
{%- endmacro %}

{# Whether a decision says where its one listing belongs. Of these, only the latest holds. #}
{% macro places_a_listing(verdict, scope) -%}
    ({{ verdict }} in {{ placing_verdicts() }} and coalesce({{ scope }}, 'listing') = 'listing')
{%- endmacro %}
