{#
`claims`, or the copy that `warehouse/judged_claims.py` took of it. DuckDB plans and runs a view
anew for each mention, and `analyses` alone would read every stored page three times.
#}

{% macro judged_claims() -%}
    query_table(coalesce(getvariable('judged_claims'), '{{ ref('claims') }}'))
{%- endmacro %}
