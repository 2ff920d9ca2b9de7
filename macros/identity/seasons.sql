{# A listing first seen in 2025 is not the 2026 model that appeared after it. #}
{% macro is_later_season(dated, undated) -%}
    (
        {{ undated }}.model_year is null
        and {{ dated }}.first_day > {{ undated }}.first_day
        and {{ dated }}.model_year > {{ undated }}.latest_season
    )
{%- endmacro %}

{% macro generation_mark(listing) -%}
    concat_ws(' ', 'generation', {{ listing }}.line, array_to_string({{ listing }}.generations, ' '))
{%- endmacro %}
