{{ config(alias='old_addresses') }}

select
    path,
    target_path
from {{ ref('page_addresses') }}
where state != 'page'
