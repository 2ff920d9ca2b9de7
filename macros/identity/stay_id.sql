{# A listing's stay that this decision ended. The one that lasts still has the listing's own id. #}
{% macro stay_id(listing_id, ending_decision_id) -%}
    {{ listing_id }} || coalesce('#' || {{ ending_decision_id }}, '')
{%- endmacro %}
