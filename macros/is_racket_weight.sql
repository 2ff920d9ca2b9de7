{# Outside these bounds a figure is a parcel's weight, or a mistake. #}
{% macro is_racket_weight(min_grams, max_grams) -%}
    ({{ min_grams }} between 180 and {{ max_grams }} and {{ max_grams }} <= 420)
{%- endmacro %}

{# A weight as a value: 360-375, 365 or 367.5. #}
{% macro grams(lightest, heaviest) -%}
    concat_ws('-', format('{:g}', {{ lightest }}), format('{:g}', nullif({{ heaviest }}, {{ lightest }})))
{%- endmacro %}

{# Whether a figure could be a racket's. Outside these bounds a balance is its length, or a slip. #}
{% macro is_plausible(attribute, value) -%}
    case {{ attribute }}
        when 'weight' then {{ is_racket_weight(lowest(value), highest(value)) }}
        when 'balance_point' then {{ lowest(value) }} between 22 and 30
        else true
    end
{%- endmacro %}
