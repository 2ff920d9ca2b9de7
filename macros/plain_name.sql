{# Letters and digits alone, without case or accents: "Pádel Sur" and padel_sur are one name. #}
{% macro plain_name(text) -%}
nullif(regexp_replace(strip_accents(lower({{ text }})), '[^\pL\pN]+', '', 'g'), '')
{%- endmacro %}
