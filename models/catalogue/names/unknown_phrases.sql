{{ config(materialized='quick_view') }}

with rules as (
    select * from {{ ref('name_rules') }}
),

listings as (
    select * from {{ ref('worded_listings') }}
),

blocked as (
    select * from listings
    where is_blocked
)

-- Every run of unknown words is tried, because a player's name must be learnt whole.
select distinct
    blocked.* exclude (shown),
    list_slice(blocked.shown, starts.place, starts.place + sizes.extra) as words
from blocked
cross join rules
cross join unnest(generate_series(1, len(blocked.shown))) as starts (place)
cross join unnest(range(rules.max_phrase_words)) as sizes (extra)
where len(words) = sizes.extra + 1 and list_has_all(blocked.unknown_words, words)
