{{ config(alias='redirects') }}

with standing as (
    select * from ({{ in_force('redirects') }}) as stated
    qualify row_number() over (partition by old_address order by redirect_id desc) = 1
),

addresses as (
    select * from {{ ref('page_addresses') }}
)

select
    standing.old_address,
    case
        when addresses.state = 'page' then addresses.path
        when addresses.state is not null then addresses.target_path
        when standing.racket_id is not null then renamed.path
        else standing.target_path
    end as target_path,
    standing.language,
    standing.redirect_id as position
from standing
left join addresses on standing.target_path = addresses.path
left join {{ ref('racket_ids') }} as ids on standing.racket_id = ids.given_id
left join addresses as renamed
    on ids.racket_id = renamed.racket_id and renamed.kind = 'racket' and renamed.state = 'page'
where standing.target_path is not null
