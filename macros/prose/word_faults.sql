{#
Each term that breaks a rule, as (sentence_id, position, rule, reason).
`licences` holds the meanings that each sentence may use, and `cited` its rows of `citable_claims`.
#}
{% macro word_faults(terms, licences, cited) -%}
    with judged as (
        select
            terms.sentence_id,
            terms.position,
            terms.written,
            len(terms.means) > 0 and list_has_all(licences.meanings, terms.means) as is_licensed,
            case
                when terms.role = 'first_person' then 'first_person'
                when terms.role in ('strong', 'comparison') then 'too_strong'
                when terms.role in ('plain', 'says', 'hedge', 'break', 'name') or is_licensed then null
                when terms.role in ('negation', 'warning') then 'negated'
                when terms.role = 'endorsement' then 'unsupported_endorsement'
                -- Players call the whole racket a frame, but a carbon frame is not a carbon face.
                when terms.means = ['frame'] and not terms.is_about_materials then null
                when terms.role in ('number', 'unit', 'score') then 'unsupported_number'
                when terms.role in ('material', 'part') then 'unsupported_material'
                when terms.role in ('speaker', 'backing') then 'wrong_attribution'
                when terms.role = 'trial' then 'first_hand'
                else 'unsupported_word'
            end as rule
        from {{ terms }} as terms
        inner join {{ licences }} as licences using (sentence_id)
        union all by name
        -- Known words can spell an unknown name, such as The Padel Review.
        select
            sentence_id,
            position,
            written,
            'unsupported_word' as rule
        from {{ terms }}
        where position > 1
            and regexp_matches(written, '^\p{Lu}\p{Ll}')
            and role != 'name'
            and not (role = 'speaker' and regexp_matches(means[1], '^(maker|publisher:)'))
        union all by name
        -- A figure keeps its own unit, and a count in words counts speakers.
        select
            terms.sentence_id,
            terms.position,
            terms.written,
            'unsupported_number' as rule
        from {{ terms }} as terms
        anti join {{ cited }} as cited
            on terms.sentence_id = cited.sentence_id
                and list_has_all(cited.needs, terms.means || terms.unit_after)
        where terms.role = 'number'
            and if(
                regexp_matches(terms.written, '^\d'),
                terms.unit_after is not null,
                terms.role_after is distinct from 'speaker'
            )
        union all by name
        -- In "give or take a gram" the unit has no figure.
        select
            sentence_id,
            position,
            written,
            'unsupported_number' as rule
        from {{ terms }}
        where role = 'unit' and role_before is distinct from 'number'
        union all by name
        -- A material keeps its own part.
        select
            terms.sentence_id,
            terms.position,
            terms.written,
            'unsupported_material' as rule
        from {{ terms }} as terms
        anti join {{ cited }} as cited
            on terms.sentence_id = cited.sentence_id
                and list_has_all(cited.needs, terms.means)
                and list_has_any(cited.needs, list_concat(terms.part_before, terms.part_after))
        where terms.role = 'material'
    )

    select
        sentence_id,
        position,
        rule,
        format(
            case rule
                when 'first_person' then '"{}" speaks for the site or to the reader.'
                when 'too_strong' then '"{}" is stronger than any claim can be.'
                when 'negated' then '"{}" negates in a way that no cited claim does.'
                when 'first_hand' then '"{}" reports a trial that no cited claim reports.'
                when 'wrong_attribution' then '"{}" is not who stands behind the cited claims.'
                else 'No cited claim supports "{}".'
            end,
            written
        ) as reason
    from judged
    where rule is not null
{%- endmacro %}
