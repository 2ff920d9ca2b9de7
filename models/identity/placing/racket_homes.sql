with members as (
    select * from {{ ref('group_members') }}
    qualify bool_or(starts_racket) over (partition by home_id)
),

-- When the last of a racket's own listings are moved, it is the racket that went with them. It
-- follows the one that has moved least since.
vacated as (
    select
        home_id,
        max(ending_answer_id) as answer_id,
        arg_max(listing_id, (ending_answer_id, -moves_left, -seniority)) as listing_id
    from members
    where not is_visitor
    group by home_id
    having not bool_or(is_current) and arg_max(ending_verdict, ending_answer_id) != 'not_racket'
),

-- The guests that it left behind are a racket of their own.
founders as (
    select
        members.*,
        if(members.is_visitor, null, vacated.listing_id) as went_with_listing_id
    from members
    left join vacated on members.home_id = vacated.home_id
    where
        vacated.home_id is null or not members.is_visitor
        or members.is_current or members.ending_answer_id > vacated.answer_id
    qualify row_number() over (
            partition by members.home_id, went_with_listing_id order by members.seniority
        ) = 1
),

-- A listing that founds a second racket leaves its plain id with the first.
identified as (
    select
        *,
        if(
            stay_number > min(stay_number) filter (
                where went_with_listing_id is distinct from listing_id
            ) over (partition by listing_id),
            {{ racket_id("md5(listing_id || '#' || stay_number)") }},
            {{ racket_id('listing_id') }}
        ) as own_racket_id
    from founders
),

-- Of merged homes, the one that was not merged away gives the racket its id.
rackets as (
    select
        identified.racket_group,
        first(
            identified.own_racket_id
            order by
                identified.merged_away_by is not null asc,
                identified.merge_decision_id desc nulls last,
                identified.merged_away_by asc
        ) as racket_id
    from identified
    where
        identified.went_with_listing_id is null and identified.home_id in (
            select members.home_id from members
            where members.is_current
        )
    group by identified.racket_group
)

select
    identified.home_id,
    identified.racket_group,
    identified.own_racket_id,
    identified.went_with_listing_id,
    rackets.racket_id
from identified
left join members as went on identified.went_with_listing_id = went.stay_id
left join rackets
    on
        if(identified.went_with_listing_id is null, identified.racket_group, went.racket_group)
        = rackets.racket_group
