{{ config(materialized='ephemeral') }}

with pairs as materialized (
    select * from {{ ref('claim_pairs') }}
),

conflicts as materialized (
    select * from {{ ref('claim_conflicts') }}
),

ways_open as (
    select
        pairs.claim_id,
        ways.rule,
        ways.band,
        ways.min_families,
        coalesce({{ band_rank('ways.band') }}, 0) as rank,
        {{ voices('pairs') }} as voice_count,
        bool_and(pairs.is_only_hinted) as needs_second_voice
    from pairs
    inner join conflicts on pairs.other_id = conflicts.claim_id
    inner join {{ ref('claim_rules') }} as ways
        on pairs.claim_type = ways.claim_type and pairs.role in string_split(ways.roles, '|')
    where pairs.agrees and pairs.is_trusted and conflicts.conflict is null
    group by pairs.claim_id, ways.rule, ways.band, ways.min_families
)

select
    claim_id,
    arg_max(rule, rank) as rule,
    arg_max(band, rank) as band,
    max(voice_count) as family_count
from ways_open
-- A claim that its pages only hint at needs a second family.
where voice_count >= greatest(min_families, if(needs_second_voice, 2, 1))
group by claim_id
