{# The attributes by which two rackets are compared, in the order in which a page lists them. #}
{% macro likeness_attributes() -%}
    {{ return([
        'shape', 'balance', 'weight', 'level', 'style', 'hardness', 'core', 'face', 'surface', 'frame'
    ]) }}
{%- endmacro %}
