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
),

mended as (
    select * from {{ ref('mended_names') }}
),

known_names as (
    select
        listings.brand,
        listings.model_words,
        listings.model_year,
        min(rackets.racket_title) as racket_title,
        list(distinct listings.retailer) as retailers
    from listings
    inner join {{ ref('rackets') }} as rackets on listings.racket_id = rackets.racket_id
    group by listings.brand, listings.model_words, listings.model_year
),

-- With the phrase mended, the listing has a known racket's name.
in_own_title as (
    select
        mended.listing_id,
        mended.words,
        mended.means,
        case
            when mended.means is not null then 'alias'
            -- A shop that sells both names sells two rackets, unless they share a barcode.
            when list_contains(known_names.retailers, mended.retailer)
                and mended.refusal != 'code_on_two_models' then 'model'
            when len(mended.words) > 1 and contains(
                    {{ title_phrase('mended.title') }},
                    rules.player_cue || ' ' || array_to_string(mended.words, ' ')
                ) then 'player'
            else 'noise'
        end as role,
        known_names.racket_title
    from mended
    cross join rules
    left join known_names
        on
            mended.brand = known_names.brand
            and mended.mended_words = known_names.model_words
            -- Where the ladder names the word as the cause, it has weighed the year already.
            and (
                mended.model_year is not distinct from known_names.model_year
                or (mended.refusal = 'unknown_word' and mended.model_year is null)
            )
    where known_names.brand is not null or (mended.refusal = 'possible_typo' and role = 'alias')
),

-- The unknown word may be in the racket's own name, where it keeps every plainer title out.
in_rackets_title as (
    select
        near.listing_id,
        list_filter(
            string_split(lower(leaders.name), ' '),
            lambda word: list_contains(leaders.unknown_words, word)
            and not list_contains(near.model_words, word)
        ) as words,
        null as means,
        'noise' as role,
        rackets.racket_title
    from (
        select
            listing_id,
            model_words,
            near_racket_ids[1] as racket_id
        from blocked
        where refusal = 'unknown_word' and len(near_racket_ids) = 1
    ) as near
    inner join {{ ref('racket_members') }} as leaders
        on near.racket_id = leaders.racket_id and leaders.standing = 1
    inner join {{ ref('rackets') }} as rackets on near.racket_id = rackets.racket_id
    where len(words) > 0 and list_has_all(leaders.model_words, near.model_words)
),

-- A listing with no brand may start with an unknown one.
new_brands as (
    select
        listing_id,
        [shown[1]] as words,
        string_split(name, ' ')[1] as means,
        'brand' as role,
        null as racket_title
    from blocked
    where brand is null and list_contains(unknown_words, shown[1])
)

select * from in_own_title
union
select * from in_rackets_title
union
select * from new_brands
