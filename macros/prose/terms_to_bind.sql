{#
The terms that `binding_faults` checks. A sentence that uses only the sections and words of earlier
releases is left out, as it was written before that check existed.
#}
{% macro terms_to_bind(terms, licences, sentences) -%}
    select
        terms.sentence_id,
        terms.position,
        terms.clause,
        terms.written,
        terms.role,
        terms.means,
        terms.means[1] in licences.subjects as is_subject
    from {{ terms }} as terms
    inner join {{ licences }} as licences using (sentence_id)
    inner join {{ sentences }} as sentences using (sentence_id)
    qualify sentences.section not in ('construction', 'on_court', 'suitability', 'maker')
        or list_has_any(licences.sections, ['scores', 'not_for'])
        or bool_or(list_has_any(terms.means, ['advice', 'same', 'downside', 'upside']))
            over (partition by terms.sentence_id)
{%- endmacro %}
