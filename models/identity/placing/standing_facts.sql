{{ config(materialized='quick_view') }}

-- A view, so that the desk also sees the facts that no build has applied yet.
with stays as (
    select
        *,
        coalesce(ending_answer_id, 2147483647) as until_answer_id
    from {{ ref('stay_rackets') }}
),

facts as (
    select
        stays.racket_id,
        stated.attribute,
        arg_max_null(stated.value, (stays.is_kept_home, stated.fact_id)) as value
    from ({{ in_force('racket_facts') }}) as stated
    asof inner join stays
        on stated.listing_id = stays.listing_id and stated.answer_id < stays.until_answer_id
    -- The year is part of the name, and a racket that was merged away gives none.
    where stays.racket_id is not null and (stays.is_kept_home or stated.attribute != 'year')
    group by stays.racket_id, stated.attribute
)

select * from facts
where value is not null
