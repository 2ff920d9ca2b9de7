{# Whether a type of claim is an independent publisher's own word. `claim_rules` grants no other. #}
{% macro is_witnessed(claim_type) -%}
    ({{ claim_type }} in ('performance', 'suitability', 'rating', 'measured_specification'))
{%- endmacro %}
