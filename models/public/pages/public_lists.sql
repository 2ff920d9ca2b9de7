{{ config(alias='lists', materialized='quick_table') }}

with rules as (
    select * from {{ ref('page_rules') }}
),

-- A list takes the values that the finder's filter does. An audience has only its own.
topics as (
    select
        topics.* exclude (value),
        coalesce(filters.accepted_values, [topics.value]) as accepted_values
    from {{ ref('list_topics') }} as topics
    left join {{ ref('public_finder_values') }} as filters
        on topics.attribute = filters.attribute and topics.value = filters.value
),

on_sale as (
    select * from {{ ref('racket_terms') }}
),

for_adults as (
    select * from on_sale
    where not is_for_children
),

filters as (
    select
        topic as filter_id,
        finder_query as filter
    from topics
),

fitting as (
    {{ fitting_rackets('filters') }}
),

by_topic as (
    select
        topics.*,
        on_sale.racket_id,
        on_sale.price,
        on_sale.standing
    from topics
    inner join fitting on topics.topic = fitting.filter_id
    inner join on_sale on fitting.racket_id = on_sale.racket_id
),

-- Round sums of every size. The prices choose among them, so they suit any currency.
round_sums as (
    select cast(steps.step * power(10, sizes.size) as bigint) as budget
    from unnest([10, 15, 20, 30, 50, 75]) as steps (step)
    cross join range(8) as sizes (size)
),

published as (
    select distinct path from {{ source('raw', 'published_addresses') }}
),

budgets as (
    select
        round_sums.budget,
        100 * avg(if(for_adults.price < round_sums.budget, 1, 0)) as percent_under
    from round_sums
    cross join for_adults
    group by round_sums.budget
),

players as (
    select
        for_adults.racket_id,
        for_adults.standing,
        unnest(rackets.players) as player
    from for_adults
    inner join {{ ref('rackets') }} as rackets on for_adults.racket_id = rackets.racket_id
),

members as (
    select
        * exclude (price, has_budgets),
        topic as stem
    from by_topic
    union all by name
    select
        'under/' || budgets.budget as stem,
        'budget' as kind,
        'max=' || budgets.budget as finder_query,
        budgets.*,
        for_adults.racket_id,
        for_adults.standing
    from budgets
    inner join for_adults on budgets.budget > for_adults.price
    where budgets.percent_under < 100
    union all by name
    select
        by_topic.* exclude (price, has_budgets, kind, finder_query),
        by_topic.topic || '/under/' || budgets.budget as stem,
        'crossing' as kind,
        by_topic.finder_query || '&max=' || budgets.budget as finder_query,
        budgets.*
    from by_topic
    inner join budgets on by_topic.price < budgets.budget
    where by_topic.has_budgets and budgets.percent_under < 100
    union all by name
    select
        {{ slug('player', 'player') }} as player_slug,
        'players/' || player_slug as stem,
        'player' as kind,
        'player=' || player_slug as finder_query,
        players.*
    from players
    -- Names with no Latin letter would all share one address.
    where player_slug != 'player'
),

candidates as (
    select
        'lists/' || stem || '/' as path,
        kind,
        topic,
        attribute,
        accepted_values,
        budget,
        percent_under,
        finder_query,
        position,
        min(player) as player,
        list(racket_id order by standing) as racket_ids,
        count(*) as racket_count
    from members
    group by all
),

judged as (
    select
        candidates.*,
        rules.most_cards,
        100 * candidates.racket_count / max(candidates.racket_count) over (
            partition by candidates.topic
        ) as percent_of_topic,
        case
            when published.path is not null then candidates.racket_count >= rules.min_kept_listed
            when candidates.percent_under
                not between rules.min_budget_percent and rules.max_budget_percent then false
            -- A crossing that holds nearly all of its topic would repeat that list.
            when candidates.kind = 'crossing'
                then candidates.racket_count >= rules.min_crossing_listed
                    and percent_of_topic <= rules.max_budget_percent
            when candidates.kind = 'player' then candidates.racket_count >= rules.min_players_listed
            else candidates.racket_count >= rules.min_listed
        end as is_filled
    from candidates
    left join published on candidates.path = published.path
    cross join rules
)

select
    path,
    row_number() over (
        order by position nulls last, kind = 'player', budget nulls first, path
    ) as position,
    kind,
    topic,
    attribute,
    accepted_values,
    budget,
    player,
    finder_query,
    racket_ids,
    most_cards
from judged
where is_filled
