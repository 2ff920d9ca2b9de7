{#
`claims`, or the copy that `warehouse/judged_claims.py` took of it. DuckDB plans and runs a view
anew for each mention, and `analyses` alone would read every stored page three times.
#}

{% macro judged_claims() -%}
    query_table(coalesce(getvariable('judged_claims'), '{{ ref('claims') }}'))
{%- endmacro %}

{# A judged claim's source, as a release shows it. #}
{% macro quoted_source() -%}
    struct_pack(publisher, url, quote, language, page_date, seen_on := cast(seen_at as date))
{%- endmacro %}
