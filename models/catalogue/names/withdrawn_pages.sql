{{ config(materialized='quick_view') }}

with last_published as (
    select
        path,
        arg_max(founder_listing_id, publication_id) as founder_listing_id
    from {{ source('raw', 'published_pages') }}
    group by path
)

select
    addresses.path,
    last_published.founder_listing_id,
    resolutions.refusal,
    case
        when resolutions.listing_id is null then 'No good run holds its listing any more.'
        when resolutions.racket_id is not null then 'Its listing now belongs to another racket.'
        else coalesce(refusals.explanation, resolutions.refusal)
    end as reason
from {{ ref('page_addresses') }} as addresses
inner join last_published on addresses.path = last_published.path
left join {{ ref('resolutions') }} as resolutions
    on last_published.founder_listing_id = resolutions.listing_id
left join {{ ref('refusals') }} as refusals on resolutions.refusal = refusals.refusal
where addresses.kind = 'racket' and addresses.state = 'withdrawn'
