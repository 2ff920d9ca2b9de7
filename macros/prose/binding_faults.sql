{#
Licensed words can still be put together wrongly: two scores swapped, or a "not" moved to a
neighbour. So each phrase is read as who says what of which subject, and each such reading must be
a cited fact. `phrases` is what `prose_phrases` gives, and `cited` a row of `citable_claims` for each
sentence_id and fact. Returns (sentence_id, position, rule, reason).
#}
{% macro binding_faults(phrases, cited) -%}
    with parts as (
        select
            *,
            terms[1].position as position,
            replace(
                array_to_string(list_transform(terms, lambda term: term.written), ' '), ' ,', ','
            ) as written,
            list_filter(terms, lambda term: term.role = 'speaker') as speakers,
            list_filter(terms, lambda term: term.role = 'score') as scores,
            list_filter(terms, lambda term: term.is_negation) as negations,
            list_filter(terms, lambda term: term.is_content)[-1] as last_content,
            flatten(list_transform(terms, lambda term: term.means)) as meanings,
            flatten(list_transform(
                terms, lambda term: if(term.role = 'degree', term.means, [])
            )) as degrees,
            list_filter(
                terms,
                lambda term: term.kind is not null and (term.means != ['overall'] or scores != [])
            ) as own_subjects,
            flatten(list_transform(speakers, lambda term: term.means)) as voices
        from {{ phrases }}
    ),

    voiced as (
        select
            *,
            list_filter(voices, lambda voice: regexp_matches(voice, '^(maker|publisher:)'))
                as named,
            -- Each one named must stand behind the phrase. "Two reviewers" is one speaker.
            case
                when named != [] then list_transform(named, lambda voice: [voice])
                when voices != [] and 'same' not in voices then [voices]
            end as own_owners,
            if(own_owners is null, null, struct_pack(
                owners := own_owners,
                clause := last_content.clause,
                -- As in "9/10 from A".
                is_trailing := speakers[-1].position > last_content.position
            )) as speech
        from parts
    ),

    neighboured as (
        select
            *,
            last_value(speech ignore nulls) over before_it as last_speech,
            first_value(speech ignore nulls) over after_it as next_speech,
            last_value(
                if(own_subjects = [], null, struct_pack(own_subjects, is_scored := scores != []))
                ignore nulls
            ) over before_it as last_said,
            first_value(follows_closely and speech is not null) over after_it as leads_to_speech,
            bool_or(list_bool_or(list_transform(own_subjects, lambda term: term.kind = 'trait')))
                over (partition by sentence_id) as names_a_trait
        from voiced
        window
            before_it as (
                partition by sentence_id order by phrase
                rows between unbounded preceding and 1 preceding
            ),
            after_it as (
                partition by sentence_id order by phrase
                rows between 1 following and unbounded following
            )
    ),

    -- A phrase that names no speaker, or no subject, has its neighbour's.
    inherited as (
        select
            *,
            next_speech.clause = last_content.clause
            and (next_speech.is_trailing or leads_to_speech) as may_look_ahead,
            case
                -- "A gave it 4/10 for comfort and 8/10 for spin, as did B" says that both gave 8/10.
                when 'likewise' in meanings and speakers[1].position > last_content.position
                    then list_concat(speech.owners, last_speech.owners)
                when speech is not null then speech.owners
                when 'same' in voices then last_speech.owners
                when last_speech.clause = last_content.clause
                    and (last_speech.is_trailing and may_look_ahead and next_speech.is_trailing)
                    is not true
                    then last_speech.owners
                when may_look_ahead then next_speech.owners
            end as owners,
            case
                when own_subjects != [] or last_content.means = ['overall'] then own_subjects
                -- "A scored its power 9/10, and B 8/10".
                when scores = [] or last_said.is_scored then last_said.own_subjects
            end as subjects,
            list_transform(subjects, lambda term: term.kind) as kinds,
            list_transform(scores, lambda term: term.means[1]) as figures,
            list_has_any(degrees, ['low', 'downside']) as is_low,
            list_has_any(degrees, ['good', 'high', 'large']) as is_high
        from neighboured
    ),

    read_phrases as materialized (
        select
            sentence_id,
            position,
            trim(written, ', ') as written,
            owners,
            'hedge' in list_transform(terms, lambda term: term.role) as has_hedge,
            flatten(list_transform(coalesce(subjects, []), lambda term: list_transform(
                case
                    when term.kind = 'audience'
                        then [if(negations = [], 'high', 'not_for')]
                    when term.kind = 'other' then []
                    -- "Powerful" says that the power is high. "Power" may only name a score.
                    when term.role = 'finding'
                        then [if('low' in term.means, 'low', 'high')]
                            || if(is_low, ['low'], [])
                            || if(term.after_it.role = 'score', figures, [])
                    else figures
                        || if(is_low, ['low'], [])
                        || if(is_high or (figures = [] and not is_low), ['high'], [])
                end,
                lambda stance: struct_pack(subject := term.means[1], stance)
            ))) || list_transform(
                if(names_a_trait, [], figures),
                lambda stance: struct_pack(subject := 'overall', stance)
            ) as readings,
            case
                when negations != [] and (
                    len(negations) > 1
                    or (list_distinct(kinds) is distinct from ['audience'])
                    or scores != []
                    or 'low' in degrees
                    -- "Does not say that it suits" and "no reviewer" deny the saying.
                    or (
                        negations[1].after_it.role in ('says', 'speaker', 'trial')
                        and 'opinion' not in negations[1].after_it.means
                        and not (
                            lower(negations[1].written) = 'neither'
                            and negations[1].after_it.means[1] like 'publisher:%'
                        )
                    )
                    -- "Off" and "against" warn only beside a word like "advises".
                    or ('particle' in meanings and 'advice' not in meanings)
                ) then 'negated'
                when scores != [] and (
                    'audience' in kinds
                    or not list_has_all(
                        list_transform(readings, lambda reading: reading.stance), figures
                    )
                    or list_bool_or(list_transform(
                        scores,
                        lambda term: 'approximate' in term.before_it.means
                        or list_has_any(term.after_it.means, ['player', 'plural'])
                    ))
                ) then 'wrong_score'
                -- In "A would not, but B would", B says the opposite in no words of its own.
                when list_bool_or(list_transform(
                    terms,
                    lambda term: term.strength >= 5
                    and term.position between last_content.position + 1 and speakers[-1].position
                )) then 'wrong_attribution'
                when 'advice' in meanings and ('audience' in kinds) is not true then 'misapplied'
                when 'low' in degrees and list_distinct(kinds) = ['audience'] then 'misapplied'
            end as rule
        from inherited
    ),

    readings as (
        select
            read_phrases.sentence_id,
            read_phrases.position,
            read_phrases.written,
            read_phrases.has_hedge,
            found.reading.subject,
            found.reading.stance,
            found.reading.stance like 'score:%' as is_score,
            unnest(coalesce(read_phrases.owners, [null])) as owner
        from read_phrases
        cross join unnest(read_phrases.readings) as found (reading)
    ),

    facts as (
        select
            *,
            if(claim_type = 'rating', attribute, needs[1]) as subject,
            case
                when claim_type = 'rating' then needs[1]
                when 'not_for' in needs then 'not_for'
                when 'low' in needs then 'low'
                else 'high'
            end as stance
        from {{ cited }}
        where claim_type in ('performance', 'suitability', 'rating', 'positioning')
            and sentence_id in (select read_phrases.sentence_id from read_phrases)
    ),

    matches as materialized (
        select
            coalesce(readings.sentence_id, facts.sentence_id) as sentence_id,
            readings.* exclude (sentence_id),
            facts.claim_id,
            facts.statement,
            facts.is_hedged and facts.stance = 'not_for' and not readings.has_hedge as drops_hedge,
            -- A score is always given under its publisher's name.
            readings.owner is not null
            and (readings.owner[1] like 'publisher:%' or not readings.is_score) as has_owner,
            has_owner and list_has_all(facts.voices, readings.owner) as is_owned
        from readings
        full join facts
            on readings.sentence_id = facts.sentence_id
                and readings.subject = facts.subject
                and readings.stance = facts.stance
    ),

    phrase_faults as (
        select
            sentence_id,
            position,
            written,
            rule
        from read_phrases
        union all
        select
            sentence_id,
            position,
            written,
            case
                when count(claim_id) = 0 and is_score then 'wrong_score'
                when count(claim_id) = 0 and stance = 'not_for' then 'negated'
                when count(claim_id) = 0 then 'misapplied'
                when not bool_or(has_owner) then 'dropped_attribution'
                when bool_or(is_owned) is not true then 'wrong_attribution'
                when bool_or(drops_hedge) then 'dropped_hedge'
            end as rule
        from matches
        where position is not null
        group by sentence_id, position, written, subject, stance, is_score, owner
    )

    select
        sentence_id,
        position,
        rule,
        format(
            case rule
                when 'negated' then '"{}" must deny once, and only a level that it is not for.'
                when 'wrong_score' then '"{}" must give a cited score exactly, with its own trait.'
                when 'misapplied' then '"{}" says something that no cited claim says.'
                when 'dropped_attribution' then '"{}" does not name whose word it is.'
                when 'wrong_attribution' then '"{}" is given to somebody who did not say it.'
                else '"{}" drops the "may" of its claim.'
            end,
            written
        ) as reason
    from phrase_faults
    where rule is not null
    union all
    select
        sentence_id,
        null as position,
        'claim_not_stated' as rule,
        format('It does not say what claim {} says: {}', claim_id, statement) as reason
    from matches
    where claim_id is not null
    group by sentence_id, claim_id, statement
    having bool_or(is_owned) is not true
{%- endmacro %}
