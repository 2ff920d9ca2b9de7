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
    {{ prose_licences('cited') }}
),

names as (
    {{ prose_names('cited') }}
),

read_terms as (
    {{ read_prose('sentences', 'names') }}
),

terms as (
    {{ terms_in_context('read_terms') }}
),

bound_terms as (
    {{ terms_to_bind('terms', 'licences', 'sentences') }}
),

phrases as (
    {{ prose_phrases('bound_terms') }}
),

read_phrases as materialized (
    {{ phrase_readings('phrases') }}
),

form_faults as (
    {{ form_faults('sentences', 'licences') }}
),

citation_faults as (
    {{ citation_faults('citations', 'citable') }}
),

word_faults as (
    {{ word_faults('terms', 'licences', 'cited') }}
),

binding_faults as (
    {{ binding_faults('read_phrases', 'cited') }}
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
    select * from word_faults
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
    -- The evaluator must be told that this is a racket, or it takes "a powerful racket" for an
    -- unsupported fact.
    'The ' || licences.racket_name || ' is a padel racket. ' || licences.premises as premise,
    licences.is_witnessed is true as is_witnessed,
    judged.invents is true as invents,
    judged.rule,
    judged.reason
from sentences
left join licences using (sentence_id)
left join judged using (sentence_id)
