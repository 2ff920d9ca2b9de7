{# The one figure by which a filter judges a range of weights. #}
{% macro middle_grams(min_grams, max_grams) -%}
    (({{ min_grams }} + {{ max_grams }}) / 2)
{%- endmacro %}

{# Bands are of whole grams, so 360-364 holds 364.5. #}
{% macro is_in_weight_band(grams, low, high) -%}
    ({{ grams }} >= {{ low }} and {{ grams }} < {{ high }} + 1)
{%- endmacro %}
