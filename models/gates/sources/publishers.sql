with registered as (
    {{ in_force('publishers') }}
),

stated as (
    select
        * replace (coalesce(path_prefix, '') as path_prefix),
        0 as publisher_id
    from {{ ref('publisher_registry') }}
    union all by name
    select * exclude (answer_id) from registered
)

select
    host,
    path_prefix,
    publisher,
    family,
    role,
    coalesce(string_split(brands, '|'), []) as brands,
    if(publisher_id = 0, 'seed', 'operator') as origin
from stated
qualify row_number() over (partition by host, path_prefix order by publisher_id desc) = 1
