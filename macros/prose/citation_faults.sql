{#
Each citation of a claim that prose may not cite, as (sentence_id, rule, reason).
#}
{% macro citation_faults(citations, citable) -%}
    select
        citations.sentence_id,
        'uncitable_claim' as rule,
        format('Claim {} is not among the accepted claims that prose may cite.', citations.cited_id)
            as reason
    from {{ citations }} as citations
    anti join {{ citable }} as citable using (racket_id, cited_id)
{%- endmacro %}
