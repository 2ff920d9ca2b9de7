with sides as (
    select * from {{ ref('review_sides') }}
),

suggested as (
    select
        side_id,
        racket_id,
        coalesce(max(likeness), 0) as likeness,
        bool_or(is_near_miss) is true as is_near_miss
    from (
        select * from {{ ref('name_likenesses') }}
        union all by name
        select
            side_id,
            unnest(near_racket_ids) as racket_id,
            true as is_near_miss
        from sides
    )
    group by side_id, racket_id
),

compared as (
    select
        suggested.*,
        theirs.founder_listing_id,
        theirs.title,
        theirs.lowest_price,
        ours.racket_id is not null as is_duplicate,
        list_has_any(ours.barcodes, theirs.barcodes)
        or list_has_any(ours.part_numbers, theirs.part_numbers) as shares_code,
        -- A rough chance that the two are one racket. It orders questions, and decides nothing.
        case
            when shares_code then 0.9
            else
                if(is_near_miss, 0.4 + 0.4 * likeness, 0.6 * pow(likeness, 5))
                * if(ours.model_year != theirs.model_year, 0.1, 1)
                * if(list_has_any(ours.retailers, theirs.retailers), 0.1, 1)
                * if({{ stated_and_disjoint('ours.generations', 'theirs.generations') }}, 0.1, 1)
                * if({{ stated_and_disjoint('ours.barcodes', 'theirs.barcodes') }}, 0.2, 1)
                * if({{ stated_and_disjoint('ours.part_numbers', 'theirs.part_numbers') }}, 0.5, 1)
                * if({{ stated_and_disjoint('ours.colours', 'theirs.colours') }}, 0.2, 1)
                * if({{ each_adds_a_word('ours.defining_words', 'theirs.defining_words') }}, 0.5, 1)
                * if(ours.variants != theirs.variants, 0.5, 1)
                * pow(0.5, coalesce(abs(ln(ours.lowest_price / theirs.lowest_price)), 0))
        end as likelihood,
        json_array(
            {{ words_not_in('ours.model_words', 'theirs.model_words') }},
            {{ words_not_in('theirs.model_words', 'ours.model_words') }},
            if(ours.model_year = theirs.model_year, [], [ours.model_year, theirs.model_year]),
            list_has_any(ours.retailers, theirs.retailers)
        ) as pattern
    from suggested
    inner join sides as ours on suggested.side_id = ours.side_id
    inner join sides as theirs on suggested.racket_id = theirs.side_id
    -- Two pages are asked about once, from the younger one.
    where
        ours.racket_id is null
        or (ours.first_seen_at, ours.side_id) > (theirs.first_seen_at, theirs.side_id)
),

-- Cut before refusals are taken out, or each "not the same" would bring up a worse guess.
shortlisted as (
    select * from compared
    where likelihood >= case when is_duplicate then 0.2 when is_near_miss then 0 else 0.02 end
    -- Each near miss keeps a listing from a page of its own, so one answer must cover them all.
    qualify row_number() over (partition by side_id order by likelihood desc, racket_id asc)
        <= if(is_near_miss, 9, 4)
),

members as (
    select
        side_id,
        unnest(listing_ids) as listing_id
    from sides
),

kept_apart as (
    select
        ours.side_id,
        theirs.side_id as racket_id
    from ({{ different_pairs() }}) as pairs
    inner join members as ours on pairs.listing_id = ours.listing_id
    inner join members as theirs on pairs.other_listing_id = theirs.listing_id
)

select
    side_id as question_id,
    racket_id,
    row_number() over (partition by side_id order by likelihood desc, racket_id asc) as position,
    founder_listing_id,
    title,
    lowest_price,
    likelihood,
    likelihood >= 0.15 as is_likely,
    cast(pattern as varchar) as pattern
from shortlisted
anti join kept_apart using (side_id, racket_id)
