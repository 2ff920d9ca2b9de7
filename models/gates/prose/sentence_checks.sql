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

read_phrases as materialized (
    {{ phrase_readings('phrases') }}
),

binding_faults as (
    {{ binding_faults('read_phrases', 'cited') }}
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
    {{ word_faults('terms', 'licences', 'cited') }}
),

claim_faults as (
    {{ claim_faults('terms', 'cited') }}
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
        bool_or(rule in ('first_person', 'unsupported_number', 'unsupported_material'))
        and not bool_or(rule = 'uncitable_claim') as invents,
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
    judged.invents is true as invents,
    judged.rule,
    judged.reason
from sentences
left join licences using (sentence_id)
left join judged using (sentence_id)
