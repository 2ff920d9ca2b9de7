with latest as (
    select * from {{ source('raw', 'query_files') }}
    qualify row_number() over (order by dated_at desc, file_id desc) = 1
)

select
    queries.query,
    queries.clicks,
    queries.impressions,
    queries.position
from {{ source('raw', 'search_queries') }} as queries
semi join latest on queries.file_id = latest.file_id
