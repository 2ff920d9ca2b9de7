{{ config(materialized='quick_view') }}

with voters as (
    select * from {{ ref('racket_members') }}
    where is_speaker or (is_own and has_speakers_words)
    qualify standing = min(standing) over (partition by racket_id, shop_id)
),

-- An older file counts from the day on which it landed, so a backfill cannot change who won a tie.
landings as (
    select
        run_id,
        cast(max(observed_at) over (order by run_id) as date) as landed_on
    from {{ ref('stg_runs') }}
    where is_good
),

wordings as (
    select
        voters.racket_id,
        voters.retailer,
        voters.is_speaker,
        voters.standing,
        landings.landed_on,
        parts.full_name,
        parts.model_words,
        parts.defining_words,
        parts.generations,
        list_distinct(parts.model_words || parts.optional_words) as words
    from voters
    inner join {{ ref('listing_items') }} as items on voters.listing_id = items.listing_id
    inner join {{ ref('item_parts') }} as parts on items.item_id = parts.item_id
    inner join landings on voters.first_run_id = landings.run_id
    where parts.name is not null
    -- Only a plainer or a fuller title replaces the first, so rewording cannot swing a vote.
    qualify row_number() over (
            partition by voters.listing_id
            order by
                parts.title_fault is not null, parts.brand is null, len(parts.unknown_words),
                len(parts.generations) = 0, len(parts.colours) = 0,
                items.first_run_id, items.item_id
        ) = 1
)

select * from wordings
