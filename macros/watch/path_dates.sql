{# The day in a page's key, as in /2019/05/12/, /2019-05-12-title, /20190512 or /12-05-2019. #}
{% macro path_day(key) -%}
    cast(coalesce(
        try_strptime(
            regexp_extract({{ key }}, '[/_=-]((?:19|20)\d\d[/_-]\d\d?[/_-]\d\d?)(?:[/_.&?-]|$)', 1),
            ['%Y/%m/%d', '%Y-%m-%d', '%Y_%m_%d']
        ),
        try_strptime(regexp_extract({{ key }}, '/(20\d{6})(?:[/_.?-]|$)', 1), '%Y%m%d'),
        try_strptime(regexp_extract({{ key }}, '/(\d\d-\d\d-20\d\d)(?:[/_.?-]|$)', 1), '%d-%m-%Y')
    ) as date)
{%- endmacro %}

{# The last day of the month in a page's key, as in /2019/05/ or /2019-05/. #}
{% macro path_month_end(key) -%}
    last_day(try_strptime(
        regexp_extract({{ key }}, '/((?:19|20)\d\d[/-]\d\d?)/', 1), ['%Y/%m', '%Y-%m']
    ))
{%- endmacro %}

{# A year that is a whole step of a page's key, as in /2019/. #}
{% macro path_year(key) -%}
    try_cast(regexp_extract({{ key }}, '/((?:199|20\d)\d)/', 1) as integer)
{%- endmacro %}
