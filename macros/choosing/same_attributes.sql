{# A `same_` column each: null where a value is unknown, or where one only refines the other. #}
{% macro same_attributes(attributes, one, other, alike_grams) -%}
    {%- for name in attributes if name != 'weight' -%}
    case
        when {{ one }}.{{ name }} != {{ other }}.broader_{{ name }}
            and {{ other }}.{{ name }} != {{ one }}.broader_{{ name }}
            then {{ one }}.{{ name }} = {{ other }}.{{ name }}
    end as same_{{ name }},
    {% endfor -%}
    abs({{ one }}.grams - {{ other }}.grams) <= {{ alike_grams }} as same_weight
{%- endmacro %}
