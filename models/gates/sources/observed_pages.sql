with observed as materialized (
    select
        observations.*,
        runs.racket_id,
        runs.brand,
        runs.lapse,
        frozen.retailer,
        case
            when frozen.retailer is not null then 'feed'
            when observations.kind = 'owned' then 'owned'
            else 'web'
        end as lane,
        {{ reading_id('observations') }} as reading_id
    from {{ source('research', 'observations') }} as observations
    inner join {{ ref('evidence_runs') }} as runs on observations.run_id = runs.run_id
    left join {{ source('research', 'frozen_listings') }} as frozen
        on observations.observation_id = frozen.observation_id
    where observations.kind != 'search'
),

publishers as materialized (
    select * from {{ ref('publishers') }}
),

urls as (
    select distinct unnest([url, final_url, canonical_url]) as url from observed
),

registered as materialized (
    {{ registered_urls('urls', 'publishers') }}
),

tied as (
    {{ page_subjects('observed', 'registered') }}
),

makers as (
    select distinct
        family,
        lower(unnest(brands)) as brand
    from publishers
    where role = 'maker'
),

family_voices as (
    select
        family,
        min(voice) as voice
    from {{ ref('shared_voices') }}
    cross join unnest(families) as listed (family)  -- noqa: AL05
    group by family
)

select
    tied.observation_id,
    tied.run_id,
    tied.racket_id,
    coalesce(tied.lapse, if(feeds.trust_specifications is false, 'feed_not_trusted', null))
        as lapse,
    tied.lane,
    tied.url,
    tied.final_url,
    nullif(reached.host, '') as host,
    tied.status,
    tied.detail,
    tied.title,
    tied.language,
    tied.page_date,
    tied.seen_at,
    tied.text_hash,
    tied.reading_id,
    tied.is_read_by_reader,
    tied.addresses_a_model,
    tied.rung,
    tied.subject_id,
    tied.is_subject,
    tied.own_names,
    tied.open_names,
    if(tied.lane = 'owned', 'The catalogue', coalesce(reached.publisher, feeds.retailer_name))
        as publisher,
    case tied.lane
        when 'owned' then 'catalogue'
        when 'feed'
            then coalesce(
                    family_voices.voice, shop_voices.voice, reached.family,
                    nullif(reached.host, ''), tied.retailer
                )
        else if(reached.family is null, null, coalesce(family_voices.voice, reached.family))
    end as family,
    -- Its links may all be a network's, so it could be any of the shops whose pages are quoted.
    tied.lane = 'feed' and reached.family is null as is_unplaced_feed,
    case
        when tied.lane = 'owned' then 'catalogue'
        when reached.role = 'maker'
            and lower(tied.brand) not in list_transform(reached.brands, lambda b: lower(b))
            then if(tied.lane = 'feed', 'shop', 'other')
        when tied.lane = 'feed' and coalesce(reached.role, '') not in ('maker', 'other') then 'shop'
        -- A tester or reviewer whose family makes the brand is not independent, and counts as a
        -- shop.
        when reached.role in ('tester', 'reviewer') and makers.family is not null then 'shop'
        else coalesce(reached.role, 'other')
    end as registry_role,
    coalesce(cited.family, cited.host) != coalesce(reached.family, reached.host) as is_redirected,
    coalesce(canonical.family != reached.family, false) as credits_another_publisher
from tied
inner join registered as cited on tied.url = cited.url
inner join registered as reached on coalesce(tied.final_url, tied.url) = reached.url
left join registered as canonical on tied.canonical_url = canonical.url
left join makers on reached.family = makers.family and lower(tied.brand) = makers.brand
left join {{ ref('stg_feeds') }} as feeds on tied.retailer = feeds.retailer
left join {{ ref('shared_voices') }} as shop_voices on feeds.shop_id = shop_voices.shop_id
left join family_voices on coalesce(reached.family, reached.host) = family_voices.family
