with observed as materialized (
    select
        observations.*,
        runs.racket_id,
        runs.brand,
        runs.lapse
    from {{ source('research', 'observations') }} as observations
    inner join {{ ref('evidence_runs') }} as runs on observations.run_id = runs.run_id
    where observations.kind != 'search'
),

urls as (
    select distinct unnest([url, final_url, canonical_url]) as url from observed
),

registered as materialized (
    {{ registered_urls('urls') }}
),

makers as (
    select distinct
        family,
        lower(unnest(brands)) as brand
    from {{ ref('publishers') }}
    where role = 'maker'
)

select
    observed.observation_id,
    observed.run_id,
    observed.racket_id,
    observed.lapse,
    if(observed.kind = 'owned', 'owned', 'web') as lane,
    observed.url,
    observed.final_url,
    nullif(reached.host, '') as host,
    observed.status,
    observed.detail,
    observed.title,
    observed.language,
    observed.page_date,
    observed.seen_at,
    observed.text_hash,
    if(observed.kind = 'owned', 'The catalogue', reached.publisher) as publisher,
    if(observed.kind = 'owned', 'catalogue', reached.family) as family,
    case
        when observed.kind = 'owned' then 'catalogue'
        when reached.role = 'maker'
            and lower(observed.brand) not in list_transform(reached.brands, lambda b: lower(b))
            then 'other'
        -- Nobody is independent of a brand that their own family makes.
        when reached.role in ('tester', 'reviewer') and makers.family is not null then 'shop'
        else coalesce(reached.role, 'other')
    end as registry_role,
    coalesce(cited.family, cited.host) != coalesce(reached.family, reached.host) as is_redirected,
    coalesce(canonical.family != reached.family, false) as credits_another_publisher
from observed
inner join registered as cited on observed.url = cited.url
inner join registered as reached on coalesce(observed.final_url, observed.url) = reached.url
left join registered as canonical on observed.canonical_url = canonical.url
left join makers on reached.family = makers.family and lower(observed.brand) = makers.brand
