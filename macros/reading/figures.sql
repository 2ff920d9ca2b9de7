{# The two ends of a value such as 360-375. Both are the figure itself where there is only one. #}
{% macro lowest(value) -%}
    try_cast(split_part({{ value }}, '-', 1) as double)
{%- endmacro %}

{% macro highest(value) -%}
    try_cast(split_part({{ value }}, '-', -1) as double)
{%- endmacro %}

{# A weight as a value: 360-375, 365 or 367.5. #}
{% macro grams(lightest, heaviest) -%}
    concat_ws('-', format('{:g}', {{ lightest }}), format('{:g}', nullif({{ heaviest }}, {{ lightest }})))
{%- endmacro %}

{# Whether a value is within the bounds, if any, of a row of `claim_attributes`. #}
{% macro is_plausible(value, bounds) -%}
    (
        {{ lowest(value) }} < {{ bounds }}.least_figure or {{ highest(value) }} > {{ bounds }}.most_figure
    ) is not true
{%- endmacro %}
