{#
Each cited fact with the rule that its sentence breaks in stating it, or null, and each clause that
states no fact, as (sentence_id, rule, reason).
#}
{% macro claim_faults(terms, cited) -%}
    with clauses as (
        select
            sentence_id,
            clause,
            flatten(list(means)) as meanings,
            list(role) as roles
        from {{ terms }} as terms
        group by all
    ),

    -- Each place where a sentence states a claim that it cites, or one empty row if there is none.
    mentions as (
        select
            cited.*,
            terms.clause,
            list_has_all(clauses.meanings, cited.needs) as is_whole,
            terms.keeps_hedge,
            (
                list_has_all(cited.voices, terms.voice_before)
                or list_has_all(cited.voices, terms.voice_after)
            )
            and ('says' in clauses.roles or not cited.is_makers_word) as keeps_speaker
        from {{ cited }} as cited
        left join {{ terms }} as terms
            on cited.sentence_id = terms.sentence_id and cited.needs[1] in terms.means
        left join clauses
            on terms.sentence_id = clauses.sentence_id and terms.clause = clauses.clause
    )

    select
        sentence_id,
        case
            when bool_or(is_whole) is not true then 'claim_not_stated'
            when is_hedged and bool_or(keeps_hedge) is not true then 'dropped_hedge'
            when needs_speaker and bool_or(keeps_speaker) is not true then 'dropped_attribution'
        end as rule,
        format(
            case rule
                when 'claim_not_stated' then 'It does not say what claim {} says: {}'
                when 'dropped_hedge' then 'It drops the "may" of claim {}: {}'
                else 'It does not say whose word claim {} is: {}'
            end,
            claim_id, statement
        ) as reason
    from mentions
    -- `binding_faults` ties a score to its trait and its publisher.
    where claim_type != 'rating'
    group by sentence_id, claim_id, statement, is_hedged, needs_speaker
    union all
    select
        clauses.sentence_id,
        'claim_not_stated' as rule,
        'It has a clause that states none of its claims.' as reason
    from clauses
    anti join mentions using (sentence_id, clause)
    where clauses.clause > 0
{%- endmacro %}
