-- Shorter sentences, such as "Shape: round", are alike on pages that never saw each other.
{% set distinctive_words = 10 %}

with pages as (
    select
        pages.observation_id,
        pages.racket_id,
        pages.family,
        pages.registry_role,
        coalesce(pages.page_date, cast(pages.seen_at as date)) as dated,
        concat_ws(chr(10), nullif(pages.title, ''), texts.text) as text
    from {{ ref('observed_pages') }} as pages
    inner join {{ source('research', 'texts') }} as texts on pages.text_hash = texts.text_hash
    where
        pages.status = 'read'
        and pages.lapse is null
        and pages.observation_id in (
            select cited.observation_id from {{ source('research', 'sources') }} as cited
        )
),

split as (
    select
        * exclude (text),
        string_split(
            replace(
                regexp_replace(
                    regexp_replace(
                        -- What follows a colon or an abbreviation belongs to the same sentence.
                        text, '(:)\n|(\b(?:[Vv]s|[Aa]pp?rox|ca)\.) ', '\1\2' || chr(1), 'g'
                    ),
                    '([.!?]["'')]?) (["¿¡]?\p{Lu})', '\1' || chr(10) || '\2', 'g'
                ),
                chr(1), ' '
            ),
            chr(10)
        ) as sentences
    from pages
),

sentences as (
    select
        * exclude (sentences),
        unnest(sentences) as sentence,
        generate_subscripts(sentences, 1) as sentence_number
    from split
)

select
    observation_id,
    racket_id,
    sentence_number,
    sentence,
    -- The maker's page is the original, and then the earliest. Null where nothing can be told.
    case
        when len(string_split(sentence, ' ')) >= {{ distinctive_words }}
            then family != first_value(family) over copies
    end as is_copied
from sentences
window copies as (
    partition by racket_id, hash(sentence)
    order by family is null, registry_role != 'maker', dated, observation_id
)
