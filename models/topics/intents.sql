with asked as (
    select
        filter,
        list(query order by impressions desc, clicks desc, query asc) as queries,
        cast(sum(clicks) as bigint) as clicks,
        cast(sum(impressions) as bigint) as impressions,
        round(weighted_avg(position, nullif(impressions, 0)), 1) as position
    from {{ ref('grouped_queries') }}
    where filter is not null
    group by filter
),

-- With no queries, the brief shows what the catalogue could carry: for whom, crossed with what.
unasked as (
    select
        array_to_string(list_sort([whom.finder_query, what.finder_query]), '&') as filter,
        cast([] as varchar[]) as queries
    from {{ ref('list_topics') }} as whom
    inner join {{ ref('list_topics') }} as what
        on whom.kind in ('level', 'audience') and what.kind in ('shape', 'style')
    where not exists (select 1 from {{ source('raw', 'query_files') }})
),

intents as (
    select * from asked
    union all by name
    select * from unasked
)

select
    'o' || left(md5(filter), 12) as opportunity_id,
    *
from intents
