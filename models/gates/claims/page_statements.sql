with mentions as (
    select
        pages.*,
        unnest(readings.mentions) as mention
    from {{ ref('observed_pages') }} as pages
    inner join {{ ref('page_readings') }} as readings on pages.reading_id = readings.reading_id
    where pages.lapse is null and not pages.addresses_a_model and not pages.is_redirected
),

stated as (
    select
        mentions.*,
        {{ mention_subject('mentions.mention', 'mentions') }} as is_about_racket
    from mentions
    inner join {{ ref('claim_vocabulary') }} as allowed
        on
            mentions.mention.claim_type = allowed.claim_type
            and mentions.mention.attribute = allowed.attribute
            and coalesce(mentions.mention.value = allowed.value, true)
    where
        mentions.mention.is_plain
        and is_about_racket != 'no'
        and ({{ mention_fault('mentions.mention') }}) is null
        and {{ is_plausible('allowed.attribute', 'mentions.mention.value') }}
        -- Whatever a publisher is not yet known to be, its word is kept for the day that it is.
        and (mentions.family is null or mentions.registry_role in allowed.granted_roles)
    qualify row_number() over (
        partition by
            mentions.observation_id, allowed.claim_type, allowed.attribute, mentions.mention.value
        order by
            is_about_racket != 'yes', mentions.mention.is_hedged, not mentions.mention.is_labelled,
            mentions.mention.starts_at
    ) = 1
)

select
    stated.observation_id,
    stated.run_id,
    stated.racket_id,
    stated.mention.claim_type,
    stated.mention.attribute,
    stated.mention.value,
    stated.mention.starts_at,
    (stated.title || ' ' || texts.text)[
        stated.mention.quote_starts_at + 1:stated.mention.quote_ends_at
    ] as quote
from stated
inner join {{ source('research', 'texts') }} as texts on stated.text_hash = texts.text_hash
