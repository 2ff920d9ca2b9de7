with ids as (
    select
        own_racket_id as given_id,
        racket_id,
        if(went_with_listing_id is null, 1, 2) as precedence
    from {{ ref('racket_homes') }}
    union all
    -- Any listing could have founded a racket once, so each one's id leads to where it is today.
    select
        {{ racket_id('listing_id') }} as given_id,
        racket_id,
        3 as precedence
    from {{ ref('resolutions') }}
)

select
    given_id,
    arg_min_null(racket_id, precedence) as racket_id
from ids
group by given_id
