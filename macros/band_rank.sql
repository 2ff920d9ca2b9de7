{# The bands of an accepted claim, from the most cautious to the firmest. #}
{% macro bands() -%}
    ['declared', 'low', 'medium', 'high']
{%- endmacro %}

{# How firmly a band lets a fact be worded: a higher number is firmer. #}
{% macro band_rank(band) -%}
    list_position({{ bands() }}, {{ band }})
{%- endmacro %}
