{# Names with no Latin letter would all share one slug. #}
{% macro player_slug(name) -%}
    coalesce(nullif({{ slug(name, 'player') }}, 'player'), left(md5({{ name }}), 8))
{%- endmacro %}
