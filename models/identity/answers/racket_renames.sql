select
    resolutions.racket_id,
    arg_max(decisions.racket_name, decisions.decision_id) as name
from {{ ref('stg_decisions') }} as decisions
inner join {{ ref('resolutions') }} as resolutions on decisions.listing_id = resolutions.listing_id
where decisions.verdict = 'rename' and resolutions.racket_id is not null
group by resolutions.racket_id
