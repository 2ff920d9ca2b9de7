{{ config(materialized='quick_view') }}

with links as (
    select * from {{ ref('code_links') }}
),

waiting as (
    select listing_id from links
    where is_blocking
),

ignored as (
    select
        listing_id,
        code
    from links
    where is_ignored
)

select links.* exclude (objection, is_blocking, is_ignored)
from links
anti join waiting as one_waits on links.listing_id = one_waits.listing_id
anti join waiting as other_waits on links.other_listing_id = other_waits.listing_id
anti join ignored as ours on links.listing_id = ours.listing_id and links.code = ours.code
anti join ignored as theirs
    on links.other_listing_id = theirs.listing_id and links.code = theirs.code
where links.objection is null
