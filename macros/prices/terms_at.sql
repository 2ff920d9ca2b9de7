{# What a row of raw.sightings offers a buyer at a given time, as columns. Dates decide it. #}
{% macro terms_at(sighting, time) -%}
    {{ is_on_sale_at(sighting, time) }} as is_on_sale,
    not {{ is_between(time, sighting ~ '.offer_starts_at', sighting ~ '.offer_ends_before') }}
        as is_withdrawn,
    if(is_on_sale, {{ sighting }}.sale_price, {{ sighting }}.price) as price,
    coalesce({{ sighting }}.list_price, if(is_on_sale, {{ sighting }}.price, null)) as list_price,
    {{ sighting }}.shipping,
    if(is_withdrawn, false, {{ sighting }}.in_stock) as in_stock
{%- endmacro %}

{# A sale price is charged within its dates, and only if it is under the regular one. #}
{% macro is_on_sale_at(sighting, time) -%}
    (
        {{ sighting }}.sale_price < {{ sighting }}.price
        and {{ is_between(time, sighting ~ '.sale_starts_at', sighting ~ '.sale_ends_before') }}
    ) is true
{%- endmacro %}

{# An end that is null is open. #}
{% macro is_between(time, starts_at, ends_before) -%}
    (({{ time }} < {{ starts_at }}) is not true and ({{ time }} >= {{ ends_before }}) is not true)
{%- endmacro %}
