with sentences as (
    select * from {{ ref('draft_sentences') }}
),

citations as (
    select distinct
        sentence_id,
        racket_id,
        unnest(claim_ids) as cited_id
    from sentences
),

citable as materialized (
    select
        *,
        cast(unnest(claim_ids) as varchar) as cited_id
    from {{ ref('citable_claims') }}
),

cited as (
    select distinct
        citations.sentence_id,
        citable.* exclude (cited_id)
    from citations
    inner join citable using (racket_id, cited_id)
),

licences as (
    select
        sentence_id,
        flatten(list(needs || allows || voices))
        || if(len(list_distinct(flatten(list(publishers)))) > 1, ['several'], []) as meanings,
        list(section) as sections,
        bool_or(is_witnessed) as is_witnessed,
        list(if(claim_type = 'rating', attribute, needs[1])) as subjects,
        any_value(racket_name) as racket_name,
        string_agg(premise, ' ' order by claim_id) as premises,
        list_distinct(flatten(list(names.publishers))) as publishers
    from cited
    group by sentence_id
),

names as (
    {{ prose_names('cited') }}
),

read_terms as (
    {{ read_prose('sentences', 'names') }}
),

marked as (
    select
        *,
        case role when 'speaker' then means when 'break' then ['nobody'] end as voice,
        case role when 'part' then means end as part,
        case
            when role = 'hedge' then true
            when role = 'break' or written in ('is', 'has', 'suits', 'offers') then false
        end as opens_doubt,
        case
            when role = 'hedge' then true
            when role = 'break' or written in ('and', 'but') then false
        end as closes_doubt,
        case when role not in ('plain', 'backing') then role end as weighty_role,
        -- ", and it is" holds two breaks that overlap, and starts one clause.
        role = 'break'
        and lag(role, 1, '') over (partition by sentence_id order by position) != 'break'
            as starts_clause
    from read_terms
),

-- A term belongs to the nearest speaker, part or hedge, before it or after it.
terms as (
    select
        *,
        count(*) filter (where starts_clause) over (partition by sentence_id order by position)
            as clause,
        bool_or(role = 'material') over (partition by sentence_id) as is_about_materials,
        first_value(if(role = 'unit', means, null)) over after_it as unit_after,
        last_value(role) over before_it as role_before,
        first_value(weighty_role ignore nulls) over after_it as role_after,
        last_value(voice ignore nulls) over before_it as voice_before,
        first_value(voice ignore nulls) over after_it as voice_after,
        last_value(part ignore nulls) over before_it as part_before,
        first_value(part ignore nulls) over after_it as part_after,
        last_value(opens_doubt ignore nulls) over before_it
        or first_value(closes_doubt ignore nulls) over after_it as keeps_hedge
    from marked
    window
        before_it as (
            partition by sentence_id order by position
            rows between unbounded preceding and 1 preceding
        ),
        after_it as (
            partition by sentence_id order by position
            rows between 1 following and unbounded following
        )
),

clauses as (
    select
        sentence_id,
        clause,
        flatten(list(means)) as meanings,
        list(role) as roles
    from terms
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
    from cited
    left join terms on cited.sentence_id = terms.sentence_id and cited.needs[1] in terms.means
    left join clauses on terms.sentence_id = clauses.sentence_id and terms.clause = clauses.clause
),

form_faults as (
    {{ form_faults('sentences', 'licences') }}
),

-- A draft in the earlier sections and words is not held to a check that its writer never met.
bound_terms as (
    select
        terms.sentence_id,
        terms.position,
        terms.clause,
        terms.written,
        terms.role,
        terms.means,
        terms.means[1] in licences.subjects as is_subject
    from terms
    inner join licences using (sentence_id)
    inner join sentences using (sentence_id)
    qualify sentences.section not in ('construction', 'on_court', 'suitability', 'maker')
        or list_has_any(licences.sections, ['scores', 'not_for'])
        or bool_or(list_has_any(terms.means, ['advice', 'same', 'downside', 'upside']))
            over (partition by terms.sentence_id)
),

phrases as (
    {{ prose_phrases('bound_terms') }}
),

binding_faults as (
    {{ binding_faults('phrases', 'cited') }}
),

citation_faults as (
    select
        citations.sentence_id,
        'uncitable_claim' as rule,
        format('Claim {} is not among the accepted claims that prose may cite.', citations.cited_id)
            as reason
    from citations
    anti join citable using (racket_id, cited_id)
),

word_faults as (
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
    from terms
    inner join licences using (sentence_id)
    union all by name
    -- Known words can spell an unknown name, such as The Padel Review.
    select
        sentence_id,
        position,
        written,
        'unsupported_word' as rule
    from terms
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
    from terms
    anti join cited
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
    from terms
    where role = 'unit' and role_before is distinct from 'number'
    union all by name
    -- A material keeps its own part.
    select
        terms.sentence_id,
        terms.position,
        terms.written,
        'unsupported_material' as rule
    from terms
    anti join cited
        on terms.sentence_id = cited.sentence_id
            and list_has_all(cited.needs, terms.means)
            and list_has_any(cited.needs, list_concat(terms.part_before, terms.part_after))
    where terms.role = 'material'
),

claim_faults as (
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
),

faults as (
    select * from form_faults
    union all by name
    select * from binding_faults
    union all by name
    select * from citation_faults
    union all by name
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
    from word_faults
    where rule is not null
    union all by name
    select * from claim_faults
    where rule is not null
),

ranked as (
    select
        sentence_id,
        rule,
        reason,
        list_position([
            'malformed', 'uncitable_claim', 'first_person', 'unsupported_number',
            'unsupported_material', 'first_hand', 'unsupported_endorsement', 'too_strong',
            'negated', 'wrong_score', 'wrong_attribution', 'dropped_hedge', 'dropped_attribution',
            'unsupported_word', 'misapplied', 'claim_not_stated'
        ], rule) as precedence,
        position
    from faults
    -- Two rules may object to one word in the same terms.
    qualify
        row_number() over (partition by sentence_id, reason order by precedence, position) = 1
),

judged as (
    select
        sentence_id,
        first(rule order by precedence) as rule,
        -- A repair gets one try, so it is told more than the first fault.
        array_to_string(list(reason order by precedence, position, reason)[:5], ' ') as reason
    from ranked
    group by sentence_id
)

select
    sentences.*,
    -- Without its first sentence, a model takes "a powerful racket" for a new fact.
    'The ' || licences.racket_name || ' is a padel racket. ' || licences.premises as premise,
    licences.is_witnessed is true as is_witnessed,
    judged.rule,
    judged.reason
from sentences
left join licences using (sentence_id)
left join judged using (sentence_id)
