with facts as (
    select
        resolutions.racket_id,
        stated.attribute,
        arg_max_null(stated.value, stated.fact_id) as value
    from ({{ in_force('racket_facts') }}) as stated
    inner join {{ ref('resolutions') }} as resolutions on stated.listing_id = resolutions.listing_id
    where resolutions.racket_id is not null
    group by resolutions.racket_id, stated.attribute
)

select * from facts
where value is not null
