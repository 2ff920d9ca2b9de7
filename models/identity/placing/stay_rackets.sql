with homes as (
    select * from {{ ref('racket_homes') }}
),

members as (
    select
        members.*,
        homes.racket_id,
        coalesce(homes.racket_id = homes.own_racket_id, false) as is_kept_home
    from {{ ref('group_members') }} as members
    left join homes on members.home_id = homes.home_id and homes.went_with_listing_id is null
)

select
    members.stay_id,
    members.listing_id,
    members.stay_number,
    members.is_current,
    members.ending_answer_id,
    members.tie_id,
    members.racket_group,
    members.verdict,
    members.is_visitor,
    coalesce(went.racket_id, members.racket_id) as racket_id,
    -- Answers about a racket that was merged or moved into another rank below that other's own.
    if(went.stay_id is null, members.is_kept_home, went.is_kept_home and not went.is_visitor)
        as is_kept_home,
    row_number() over (
        partition by members.racket_group, members.is_current
        order by not members.is_kept_home, members.seniority, members.listing_id
    ) as standing
from members
left join homes as vacated
    on
        members.home_id = vacated.home_id
        and vacated.went_with_listing_id is not null
        and not members.is_visitor
left join members as went on vacated.went_with_listing_id = went.stay_id
