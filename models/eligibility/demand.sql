{{ config(materialized='quick_view') }}

with latest as (
    select * from {{ source('raw', 'demand_files') }}
    qualify row_number() over (order by dated_at desc, file_id desc) = 1
),

-- An old address counts for the racket that it now leads to.
viewed as (
    select
        addresses.racket_id,
        sum(page_views.views) as views
    from {{ source('raw', 'page_views') }} as page_views
    inner join latest on page_views.file_id = latest.file_id
    inner join {{ ref('page_addresses') }} as addresses
        on regexp_extract(lower(page_views.page), '^[^?#]*?\b(rackets/[^/?#]+)', 1) || '/'
            = addresses.path
    where addresses.kind = 'racket' and addresses.racket_id is not null
    group by addresses.racket_id
)

select
    rackets.racket_id,
    -- A file that is older than a racket, or names none of ours, could not have seen its readers.
    case
        when viewed.views is not null then cast(viewed.views as bigint)
        when rackets.first_seen_at <= latest.dated_at and count(viewed.views) over () > 0 then 0
    end as views,
    latest.dated_at
from {{ ref('rackets') }} as rackets
left join latest on true
left join viewed on rackets.racket_id = viewed.racket_id
