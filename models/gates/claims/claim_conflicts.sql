{{ config(materialized='ephemeral') }}

with pairs as materialized (
    select * from {{ ref('claim_pairs') }}
)

-- Conflicts go by the registry alone. Were a model's doubt to silence one side, it would raise
-- the other.
select
    claim_id,
    case
        when bool_or(contradicts and registry_role = 'maker') then 'maker_disagrees'
        when bool_or(agrees and registry_role = 'maker') or not bool_or(contradicts) then null
        when claim_type = 'declared_specification'
            and {{ voices('pairs', 'agrees') }} >= 2
            and list_unique(list(family) filter (where contradicts)) < 2 then null
        else 'sources_disagree'
    end as conflict
from pairs
group by claim_id, claim_type
