{#
Licensed words can still be put together wrongly: two scores swapped, or a "not" moved to a
neighbour. So each reading of a phrase must be a cited fact, and each such fact must be read.
`phrases` is what `phrase_readings` gives, and `cited` a row of `citable_claims` for each
sentence_id and fact. Returns (sentence_id, position, rule, reason).
#}
{% macro binding_faults(phrases, cited) -%}
    with readings as (
        select
            phrases.sentence_id,
            phrases.position,
            phrases.written,
            phrases.has_hedge,
            found.reading.subject,
            found.reading.stance,
            found.reading.stance like 'score:%' as is_score,
            unnest(coalesce(phrases.owners, [null])) as owner
        from {{ phrases }} as phrases
        cross join unnest(phrases.readings) as found (reading)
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
            and sentence_id in (select phrases.sentence_id from {{ phrases }} as phrases)
    ),

    matches as materialized (
        select
            coalesce(readings.sentence_id, facts.sentence_id) as sentence_id,
            readings.* exclude (sentence_id),
            facts.claim_id,
            facts.statement,
            facts.is_hedged,
            facts.stance = 'not_for' and facts.is_hedged != readings.has_hedge as moves_hedge,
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
        from {{ phrases }}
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
                when bool_or(moves_hedge) then if(bool_or(is_hedged), 'dropped_hedge', 'misapplied')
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
