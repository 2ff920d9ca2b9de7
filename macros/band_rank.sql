{# How firmly a band lets a fact be worded: a higher number is firmer. #}
{% macro band_rank(band) -%}
    list_position(['declared', 'low', 'medium', 'high'], {{ band }})
{%- endmacro %}
