{# Outside these bounds a figure is a parcel's weight, or a mistake. #}
{% macro is_racket_weight(min_grams, max_grams) -%}
    ({{ min_grams }} between 180 and {{ max_grams }} and {{ max_grams }} <= 420)
{%- endmacro %}
