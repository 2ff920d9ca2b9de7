with holders as (
    select * from {{ ref('name_holders') }}
),

rejected as (
    select
        decisions.listing_id,
        holders.listing_id as holder_id
    from {{ ref('different_listings') }} as decisions
    inner join {{ ref('coded_listings') }} as other on decisions.other_listing_id = other.listing_id
    inner join holders
        on
            other.model_key = holders.model_key
            and other.model_year is not distinct from holders.model_year
    where
        other.verdict is null
        and not {{ stated_and_disjoint('other.barcodes', 'holders.barcodes') }}
    union
    select * from ({{ different_pairs() }})
),

matches as (
    select * from {{ ref('namesakes') }}
    union all
    select * from {{ ref('near_names') }}
)

select
    matches.listing_id,
    matches.holder_id,
    matches.holder_first_day,
    matches.likeness,
    if(rejected.listing_id is not null, 'not_the_same', matches.ruled_out_by) as ruled_out_by,
    matches.doubt
from matches
left join rejected
    on
        matches.listing_id = rejected.listing_id
        and matches.holder_id = rejected.holder_id
        and matches.listing_id != matches.holder_id
