{# All that the reader is given of an observation. #}
{% macro reading_id(observations) -%}
    md5(concat_ws('|', {{ observations }}.text_hash, {{ observations }}.language, {{ observations }}.title))
{%- endmacro %}
