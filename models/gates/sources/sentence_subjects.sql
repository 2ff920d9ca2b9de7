with sentences as materialized (
    select
        *,
        -- Made here, as inside a lambda it would be made again for every phrase.
        ' ' || regexp_replace(strip_accents(lower(sentence)), '\PL+', ' ', 'g') || ' ' as plain
    from {{ ref('page_sentences') }}
),

cut as materialized (
    {{ cut_mentions('sentences') }}
),

titles as materialized (
    select distinct
        title_id,
        title,
        brand as brand_hint
    from cut
),

parts as (
    {{ read_titles('titles') }}
),

catalogue_names as (
    select distinct model_key from {{ ref('rackets') }}
),

mentions as (
    select
        cut.observation_id,
        cut.sentence_number,
        cut.place,
        parts.model_year,
        rackets.model_year as own_year,
        parts.kind = 'racket'
        and not cut.is_list
        and coalesce(parts.title_fault, 'no_model_name') = 'no_model_name' as is_one_racket,
        is_one_racket and parts.model_key = rackets.model_key as is_same_model,
        -- "The Meridian" is short for whichever was meant before, unless it is a racket itself.
        is_one_racket
        and catalogue_names.model_key is null
        and list_has_all(rackets.model_words, parts.model_words)
        and (parts.model_year is null or coalesce(parts.model_year = rackets.model_year, false))
            as is_short_name
    from cut
    inner join parts on cut.title_id = parts.title_id
    inner join {{ ref('rackets') }} as rackets on cut.racket_id = rackets.racket_id
    left join catalogue_names on parts.model_key = catalogue_names.model_key
),

-- A name with no year means the year that the page last gave it, or else the one it gives next.
dated as (
    select
        *,
        coalesce(
            last_value(model_year ignore nulls) over (
                same_model rows between unbounded preceding and current row
            ),
            if(own_year is null, null, first_value(model_year ignore nulls) over (
                same_model rows between current row and unbounded following
            ))
        ) as meant_year
    from mentions
    where not is_short_name
    window same_model as (
        partition by observation_id, is_same_model order by sentence_number, place
    )
),

named as (
    select
        observation_id,
        sentence_number,
        bool_or(is_same_model and meant_year is not distinct from own_year) as names_this,
        not bool_and(is_same_model and meant_year is not distinct from own_year) as names_other
    from dated
    group by observation_id, sentence_number
),

other_models as (
    select list(words) as phrases from {{ ref('passage_cues') }}
    where role = 'other_model'
),

marked as (
    select
        sentences.*,
        coalesce(named.names_this, false) as names_this,
        case
            when named.names_other then 'other'
            when {{ holds_any('sentences.plain', 'other_models.phrases') }} then 'other'
            when named.names_this then 'this'
        end as named_subject
    from sentences
    cross join other_models
    left join named
        on
            sentences.observation_id = named.observation_id
            and sentences.sentence_number = named.sentence_number
)

select
    observation_id,
    sentence_number,
    sentence,
    is_copied,
    names_this,
    last_value(named_subject ignore nulls) over (
        partition by observation_id order by sentence_number
    ) as subject
from marked
