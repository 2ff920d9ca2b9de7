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
        and {{ is_plausible('mentions.mention.value', 'allowed') }}
        -- Propose every claim of an unregistered publisher, so that they count once it is
        -- registered.
        and (mentions.family is null or mentions.registry_role in allowed.granted_roles)
    qualify row_number() over (
            partition by
                mentions.observation_id,
                allowed.claim_type,
                allowed.attribute,
                mentions.mention.value
            order by
                is_about_racket != 'yes',
                mentions.mention.is_hedged,
                not mentions.mention.is_labelled,
                mentions.mention.starts_at
        ) = 1
),

quoted as (
    select
        stated.* exclude (mention),
        stated.mention.claim_type,
        stated.mention.attribute,
        stated.mention.value,
        stated.mention.starts_at,
        (stated.title || ' ' || texts.text)[
            stated.mention.quote_starts_at + 1:stated.mention.quote_ends_at
        ] as quote
    from stated
    inner join {{ source('research', 'texts') }} as texts on stated.text_hash = texts.text_hash
),

-- A submission can be undone, so what it claimed is still worth proposing.
claimed as (
    select
        runs.racket_id,
        observations.kind,
        observations.final_url,
        observations.title,
        sources.quote,
        claims.claim_type,
        claims.attribute,
        claims.value
    from {{ source('research', 'claims') }} as claims
    inner join {{ ref('evidence_runs') }} as runs on claims.run_id = runs.run_id
    inner join {{ source('research', 'sources') }} as sources
        on claims.source_id = sources.source_id
    inner join {{ source('research', 'observations') }} as observations
        on sources.observation_id = observations.observation_id
    where runs.lapse is null and runs.origin != 'submission'
)

select
    quoted.observation_id,
    quoted.run_id,
    quoted.racket_id,
    quoted.claim_type,
    quoted.attribute,
    quoted.value,
    quoted.starts_at,
    quoted.quote
from quoted
anti join claimed
    on
        quoted.racket_id = claimed.racket_id
        and (quoted.lane = 'web') = (claimed.kind = 'page')
        and quoted.final_url = claimed.final_url
        and quoted.title = claimed.title
        and quoted.quote = claimed.quote
        and quoted.claim_type = claimed.claim_type
        and quoted.attribute = claimed.attribute
        and quoted.value = claimed.value
