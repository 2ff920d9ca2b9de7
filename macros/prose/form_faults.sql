{#
Each sentence that is not one plain sentence in its right place, as (sentence_id, rule, reason).
`licences` holds each sentence's racket_name, publishers and the sections of its facts.
#}
{% macro form_faults(sentences, licences) -%}
    with placed as (
        select
            sentences.*,
            licences.sections,
            -- A name may hold a full stop or a sign that prose may not, and a score holds a stroke.
            list_transform(
                [licences.racket_name] || licences.publishers, lambda name: regexp_escape(name)
            ) || ['\d ?/ ?\d'] as patterns,
            regexp_replace(sentences.text, array_to_string(patterns, '|'), 'X', 'g') as nameless,
            case sentences.section
                when 'glance' then licences.is_witnessed
                -- Earlier drafts kept strengths and weaknesses together.
                when 'on_court' then list_has_any(licences.sections, ['strengths', 'weaknesses'])
                else sentences.section in licences.sections
            end as belongs,
            rules.opposite,
            rules.most_sentences
        from {{ sentences }} as sentences
        left join {{ licences }} as licences using (sentence_id)
        left join {{ ref('analysis_sections') }} as rules on sentences.section = rules.section
    )

    select
        sentence_id,
        'malformed' as rule,
        case
            when position > 8 then 'A block holds at most 8 sentences.'
            when position > most_sentences
                then format('The {} holds at most {} sentences.', section, most_sentences)
            when len(claim_ids) not between 1 and 4 then 'It must cite 1 to 4 claims.'
            when length(text) > 300 then 'It is longer than 300 characters.'
            when regexp_matches(nameless, '[^\p{Latin}0-9 ,.;:()\x27’%–—-]')
                then 'It holds markup, a quotation or a sign that plain prose does not need.'
            when not regexp_full_match(nameless, '[\p{Lu}0-9](?:[^.]|\.[\dX])*\.')
                then 'It must be one sentence, from a capital to a full stop.'
            when not belongs then 'None of its claims belongs in this section.'
            when opposite in sections
                then format('A claim of the section {} may not stand under {}.', opposite, section)
        end as reason
    from placed
    where reason is not null
{%- endmacro %}
