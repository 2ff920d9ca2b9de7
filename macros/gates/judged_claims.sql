{#
`claims`, or the copy that `warehouse/judged_claims.py` took of it. DuckDB plans and runs a view
anew for each mention, and `analyses` alone would read every stored page three times.
#}

{% macro judged_claims() -%}
    query_table(coalesce(getvariable('judged_claims'), '{{ ref('claims') }}'))
{%- endmacro %}

{# The source of a row of `gates.claims`, as a release shows it. #}
{% macro quoted_source(claim) -%}
    struct_pack(
        {{ claim }}.publisher, {{ claim }}.url, {{ claim }}.quote, {{ claim }}.language,
        {{ claim }}.page_date, seen_on := cast({{ claim }}.seen_at as date)
    )
{%- endmacro %}
