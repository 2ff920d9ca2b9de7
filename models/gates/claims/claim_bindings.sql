{{ config(materialized='ephemeral') }}

with cited as (
    select * from {{ ref('claim_citations') }}
),

best as (
    select * from {{ ref('claim_mentions') }}
),

owned as (
    select * from {{ ref('claim_feed_facts') }}
)

select
    cited.* replace (coalesce(cited.value, cited.stated_value) as value),
    best.mention.is_hedged is true as is_hedged,
    best.is_only_hinted is true as is_only_hinted,
    if(best.mention.fault = 'value_not_in_quote', best.mention.read_value, null) as read_value,
    owned.seen_at + to_days(cited.lasts_days) as expires_at,
    -- Order matters: a claim reports its first fault. No opinion of a model's is read here.
    case
        when cited.lapse is not null then cited.lapse
        when cited.claim_type in ('health', 'ranking') then 'never_accepted'
        when not cited.is_in_vocabulary then 'not_in_vocabulary'
        when cited.source_id is null then 'no_source'
        when cited.source_verdict is null then 'unknown_source'
        when not cited.is_from_the_web and cited.lane != 'owned' then 'owned_lane_only'
        when cited.source_verdict = 'rejected' then 'source_rejected'
        when cited.source_rule = 'not_yet_read' then 'not_yet_read'
        when cited.is_from_the_web and cited.lane = 'owned' then 'web_lane_only'
        when cited.lane = 'owned' and owned.claim_id is null then 'value_not_in_quote'
        when expires_at <= clock.as_of or (expires_at is not null and not owned.still_holds)
            then 'expired'
        when cited.lane = 'owned' then null
        when cited.claim_type = 'player' and best.claim_id is null
            and cited.is_subject = 'yes' and contains(cited.quote, cited.value)
            then 'unknown_player'
        when best.claim_id is null then 'value_not_in_quote'
        when not ({{ is_plausible('cited.value', 'cited') }})
            then 'value_not_in_quote'
        else coalesce(best.mention.fault, if(best.is_taken_back, 'page_says_otherwise', null))
    end as fault
from cited
cross join {{ ref('stg_clock') }} as clock
left join best on cited.claim_id = best.claim_id
left join owned on cited.claim_id = owned.claim_id
