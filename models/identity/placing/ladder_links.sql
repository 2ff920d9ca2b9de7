with listings as (
    select
        coded.listing_id,
        coded.is_trusted,
        coded.verdict,
        coded.model_key,
        coded.model_year,
        coded.code_rung,
        coded.code_listing_id,
        coded.group_id,
        coded.is_named_by_operator,
        stays.held_by_stay_ids != [] as is_held,
        name_verdicts.holder_id,
        name_verdicts.refusal,
        coalesce(name_verdicts.creates, false) as creates
    from {{ ref('coded_listings') }} as coded
    inner join {{ ref('stays') }} as stays on coded.listing_id = stays.stay_id
    left join {{ ref('name_verdicts') }} as name_verdicts
        on coded.listing_id = name_verdicts.listing_id
),

code_groups as (
    select
        group_id,
        bool_or(is_held or is_named_by_operator) as is_settled,
        -- A code leads to no racket while every listing that bears it waits for the operator.
        bool_or(refusal is null or creates) or is_settled as is_placed
    from listings
    group by group_id
),

judged as (
    select
        listings.*,
        coalesce(code_groups.is_placed, true) as is_code_placed,
        -- A name must not tie a racket that the operator saw to a listing that they put elsewhere.
        if(holders.verdict is not null and own_groups.is_settled, null, listings.holder_id)
            as name_listing_id,
        case
            when listings.verdict is not null then []
            -- It stays where the operator left it, and only gains namesakes.
            when listings.is_held
                then if(
                        holders.verdict is null
                        and listings.model_year is not distinct from holders.model_year,
                        [listings.holder_id], []
                    )
            when listings.code_rung is null then [name_listing_id]
            -- A feed that may not create follows its code alone, and so bridges no two rackets.
            when not listings.is_trusted
                then [if(is_code_placed, listings.code_listing_id, name_listing_id)]
            when listings.group_id = listings.listing_id and coded.verdict is not null
                then [listings.code_listing_id]
            else [listings.code_listing_id, listings.group_id, name_listing_id]
        end as other_listing_ids
    from listings
    inner join code_groups as own_groups on listings.group_id = own_groups.group_id
    left join listings as holders on listings.holder_id = holders.listing_id
    left join listings as coded on listings.code_listing_id = coded.listing_id
    left join code_groups on coded.group_id = code_groups.group_id
)

select
    listing_id,
    list_distinct(other_listing_ids) as other_listing_ids,
    creates,
    refusal,
    case
        when code_rung is not null and is_code_placed then code_rung
        when refusal is null then 'name'
    end as rung
from judged
