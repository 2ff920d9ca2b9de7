with sides as (
    select * from {{ ref('review_sides') }}
),

best_candidates as (
    select * from {{ ref('question_candidates') }}
    where position = 1
),

-- 1 for a page that nobody read, or whose readers are unknown; about 1.7 for an average one.
interest as (
    select
        racket_id,
        1 + ln(1 + views / nullif(avg(views) over (), 0)) as weight
    from {{ ref('demand') }}
),

asked as (
    select
        ours.*,
        coalesce(best_candidates.likelihood, 0) as likelihood,
        coalesce(best_candidates.is_likely, false) as is_likely,
        coalesce(greatest(our_interest.weight, their_interest.weight), 1) as interest,
        coalesce(theirs.live_offers, 0) as their_live_offers,
        -- Of two pages, whichever is dearer would show the lower price.
        coalesce(
            if(
                ours.racket_id is null,
                ours.lowest_price < theirs.lowest_price,
                ours.lowest_price != theirs.lowest_price
            ),
            false
        ) as is_lower_price
    from sides as ours
    left join best_candidates on ours.side_id = best_candidates.question_id
    left join sides as theirs on best_candidates.racket_id = theirs.side_id
    left join interest as our_interest on ours.racket_id = our_interest.racket_id
    left join interest as their_interest on theirs.racket_id = their_interest.racket_id
    -- A listing that may create is worth a page whatever the answer. Any other question is worth
    -- something only if its candidate is right. Buyers can see a duplicate, so less will do there.
    where
        (ours.racket_id is null and ours.may_create)
        or best_candidates.likelihood >= if(ours.racket_id is null, 0.4, 0.25)
),

valued as (
    select
        *,
        -- Offers that a buyer could newly compare: with the candidate's, and with each other.
        likelihood * interest * (live_offers * their_live_offers + if(is_lower_price, 2, 0))
        + if(racket_id is null, live_offers * live_offers / 4, 0) as worth
    from asked
),

questions as (
    select
        side_id as question_id,
        if(racket_id is null, 'listing', 'duplicate') as topic,
        worth,
        title,
        brand,
        refusal,
        racket_id,
        listing_ids,
        image_url,
        live_offers,
        lowest_price,
        is_lower_price and is_likely as is_new_best_price,
        first_seen_at
    from valued
    union all
    select
        question_id,
        'category' as topic,
        worth,
        title,
        null as brand,
        'no_racket_sign' as refusal,
        null as racket_id,
        listing_ids,
        image_url,
        live_offers,
        lowest_price,
        false as is_new_best_price,
        first_seen_at
    from {{ ref('category_questions') }}
)

select
    question_id,
    topic,
    row_number() over (order by worth desc, question_id asc) as rank,
    questions.* exclude (question_id, topic)
from questions
