{{ config(alias='pairs', materialized='quick_table') }}

with rules as (
    select * from {{ ref('page_rules') }}
),

addresses as (
    select * from {{ ref('page_addresses') }}
    where kind = 'racket' and racket_id is not null
),

sides as (
    select
        rackets.racket_id,
        addresses.path,
        map_keys(profiles.known) as known,
        best.shop_count,
        best.price is not null as is_on_sale,
        profiles.age_group,
        profiles.is_for_beginners,
        profiles.is_for_experts
    from {{ ref('rackets') }} as rackets
    inner join addresses on rackets.racket_id = addresses.racket_id and addresses.state = 'page'
    inner join {{ ref('racket_profiles') }} as profiles on rackets.racket_id = profiles.racket_id
    inner join {{ ref('best_prices') }} as best on rackets.racket_id = best.racket_id
    where not rackets.is_ambiguous and best.availability != 'ended'
),

-- Neighbours change with every price, so a published pair stays without being proposed again.
proposed as (
    select
        first_sides.racket_id,
        second_sides.racket_id as other_id,
        'published' as reason,
        null as nearness
    from {{ source('raw', 'published_addresses') }} as published
    inner join addresses as first_sides on published.first_path = first_sides.path
    inner join addresses as second_sides on published.second_path = second_sides.path
    union all
    select
        racket_id,
        next_racket_id as other_id,
        'years' as reason,
        0 as nearness
    from {{ ref('racket_families') }}
    union all
    select
        racket_id,
        similar_racket_id as other_id,
        'similar' as reason,
        position as nearness
    from {{ ref('similar_rackets') }}
),

allowed as (
    select
        least(one.path, other.path) as first_path,
        greatest(one.path, other.path) as second_path,
        if(one.path < other.path, one.racket_id, other.racket_id) as first_id,
        if(one.path < other.path, other.racket_id, one.racket_id) as second_id,
        least(one.shop_count, other.shop_count) as shop_count,
        len(list_intersect(one.known, other.known)) as fact_count,
        one.is_on_sale and other.is_on_sale as is_on_sale,
        bool_or(proposed.reason = 'published') as is_published,
        min(proposed.other_id) filter (where proposed.reason = 'years') as newer_id,
        min(proposed.nearness) as nearness
    from proposed
    inner join sides as one on proposed.racket_id = one.racket_id
    inner join sides as other on proposed.other_id = other.racket_id
    group by all
    -- In a `where`, these would make the planner hold every racket against every other.
    having bool_and(
            one.racket_id != other.racket_id
            and one.age_group = other.age_group
            and not (one.is_for_beginners and other.is_for_experts)
            and not (one.is_for_experts and other.is_for_beginners)
        )
),

ranked as (
    select
        allowed.*,
        'versus/' || split_part(allowed.first_path, '/', 2) || '-vs-'
        || split_part(allowed.second_path, '/', 2) || '/' as path,
        row_number() over (
            order by
                not allowed.is_published, allowed.newer_id is null, -allowed.shop_count,
                allowed.nearness, -allowed.fact_count, allowed.first_path, allowed.second_path
        ) as position
    from allowed
    cross join rules
    where
        allowed.fact_count >= rules.min_pair_facts and (allowed.is_published or allowed.is_on_sale)
),

turns as (
    select
        ends.position,
        row_number() over (partition by ends.racket_id order by ends.position) as turn
    from (
        select
            position,
            unnest([first_id, second_id]) as racket_id
        from ranked
    ) as ends
),

crowded as (
    select turns.position
    from turns
    cross join rules
    where turns.turn > rules.most_pairs_each
),

chosen as (
    select * from ranked
    where
        is_published or newer_id is not null
        or position not in (select crowded.position from crowded)
    -- Names that hold "vs" could give two pairs one address.
    qualify row_number() over (partition by path order by position) = 1
)

select
    chosen.path,
    chosen.position,
    chosen.first_id,
    chosen.second_id,
    chosen.first_path,
    chosen.second_path,
    chosen.newer_id
from chosen
cross join rules
-- Each kind has its own allowance, so neighbours leave room for next season's rackets.
qualify row_number() over (partition by chosen.newer_id is null order by chosen.position)
    <= if(chosen.newer_id is null, rules.most_similar_pairs, rules.most_year_pairs)
