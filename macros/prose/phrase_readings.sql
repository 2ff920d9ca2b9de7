{#
Reads each phrase of `prose_phrases` as who says what of which subject. Returns one row per phrase:
its `owners`, its `readings` as (subject, stance), and the `rule` that it breaks whatever is cited.
A stance is high, low, not_for or a score.
#}
{% macro phrase_readings(phrases) -%}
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
            list_transform(terms, lambda term: term.role) as roles,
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
            negations[1].before_it as before_negation,
            negations[1].after_it as after_negation,
            list_filter(voices, lambda voice: regexp_matches(voice, '^(maker|publisher:)'))
                as named,
            -- Each one named must stand behind the phrase. "Two reviewers" is one speaker.
            case
                when len(named) = 1 and 'plural' in voices then [named, ['plural']]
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
            first_value(joint <= 2 and speech is not null) over after_it as leads_to_speech,
            last_value('opinion' in after_negation.means) over before_it as follows_doubt,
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
                -- The phrase is A's too in "A gave it 4/10 for spin and 8/10 overall, as did B",
                -- and in "A recommends it for experts but not for beginners, says B".
                when speakers[1].position > last_content.position
                    and (
                        'likewise' in meanings
                        or list_has_any(before_negation.means, ['contrast', 'conjunction'])
                    )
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
    )

    select
        sentence_id,
        position,
        trim(written, ', ') as written,
        owners,
        'hedge' in roles as has_hedge,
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
                or (own_subjects = [] and speech is null)
                or scores != []
                or 'low' in degrees
                or 'partial' in meanings
                or 'alternative' in before_negation.means
                -- "Off" and "against" warn only beside a word like "advises".
                or ('particle' in meanings and 'advice' not in meanings)
            ) then 'negated'
            -- "Does not say that it suits" and "no reviewer" deny the saying.
            when after_negation.role in ('says', 'speaker', 'trial', 'backing')
                and 'opinion' not in after_negation.means
                and not (lower(negations[1].written) = 'neither' and len(named) > 1)
                then 'negated'
            -- "Does not think that it suits beginners and is powerful" denies both.
            when follows_doubt and joint = 3
                and not list_has_any(roles, ['says', 'speaker', 'score']) then 'negated'
            when scores != [] and (
                'audience' in kinds
                or 'hedge' in roles
                or 'blurs' in meanings
                or not list_has_all(
                    list_transform(readings, lambda reading: reading.stance), figures
                )
            ) then 'wrong_score'
            -- "9 out of 10 players" is no score, and "a high 9/10" is our word on one.
            when list_bool_or(list_transform(terms, lambda term: case term.role
                when 'score' then list_has_any(term.after_it.means, ['player', 'plural'])
                when 'degree' then 'filler' in term.before_it.means
                    and (term.after_it.role = 'score' or 'scored' in term.after_it.means)
            end)) then 'wrong_score'
            -- In "A would not, but B would", B says the opposite in no words of its own.
            when list_bool_or(list_transform(
                terms,
                lambda term: term.strength >= 5
                and term.position between last_content.position + 1 and speakers[-1].position
            )) then 'wrong_attribution'
            when 'advice' in meanings and ('audience' in kinds) is not true then 'misapplied'
            when 'low' in degrees and list_distinct(kinds) = ['audience'] then 'misapplied'
            -- An "or" adds something that no claim gives, unless it is "nor would B".
            when list_bool_or(list_transform(
                terms,
                lambda term: 'alternative' in term.means
                and term.position > greatest(last_content.position, speakers[-1].position)
            )) then 'misapplied'
        end as rule
    from inherited
{%- endmacro %}
