{{ config(alias='doubts') }}

with files as (
    select max(dated_at) as dated_at from {{ source('raw', 'query_files') }}
),

searches as (
    select * from {{ source('research', 'topic_searches') }}
    qualify row_number() over (partition by opportunity_id order by search_id desc) = 1
),

askings as (
    select * from {{ source('research', 'topic_proposals') }}
    qualify row_number() over (partition by search_id order by asking_id desc) = 1
),

observations as (
    select * from {{ ref('topic_observations') }}
)

select
    query as subject,
    reason,
    doubt as kind,
    true as is_query,
    clicks,
    impressions,
    cast(null as varchar) as opportunity_id
from {{ ref('grouped_queries') }}
where doubt is not null
union all by name
select
    'Readers'' queries' as subject,
    concat(
        if(
            files.dated_at is null, 'None are loaded, so demand is unknown.',
            format('The latest are of {}.', cast(files.dated_at as date))
        ),
        ' In Search Console, open Performance and press Export.',
        ' Then run `padelscout research topics FILE`.'
    ) as reason,
    'no_queries' as kind,
    false as is_query
from files
cross join {{ ref('stg_clock') }} as clock
cross join {{ ref('topic_rules') }} as rules
where (files.dated_at >= clock.as_of - to_days(rules.stale_days)) is not true
union all by name
select
    format('Results for "{}"', searches.query) as subject,
    coalesce(searches.failure, askings.failure, 'The search found no page.') as reason,
    case
        when searches.failure is not null then 'search_failed'
        when askings.failure is not null then 'model_failed'
        else 'no_results'
    end as kind,
    false as is_query,
    searches.opportunity_id
from searches
left join askings on searches.search_id = askings.search_id
where
    askings.failure is not null
    or searches.search_id not in (select observations.search_id from observations)
union all by name
select
    url as subject,
    coalesce(
        reason,
        format('Proposals refused, as the page does not hold their quotes: {}.', refused_count)
    ) as reason,
    if(state = 'read', 'proposal_refused', 'page_unread') as kind,
    false as is_query,
    opportunity_id
from observations
where state != 'read' or refused_count > 0
