with members as (
    select
        listings.listing_id,
        listings.item_id,
        listings.retailer,
        listings.shop_id,
        listings.title,
        listings.brand,
        listings.name,
        listings.full_name,
        listings.line,
        listings.model_key,
        listings.model_words,
        listings.unknown_words,
        listings.generations,
        coded.variants,
        coded.leaves_out_word,
        listings.player_names,
        listings.model_year,
        listings.latest_season,
        listings.may_create,
        listings.first_run_id,
        listings.first_seen_at,
        listings.last_seen_at,
        resolutions.racket_id,
        resolutions.is_founder,
        resolutions.is_own,
        resolutions.rung,
        listings.is_trusted or resolutions.is_founder as is_trusted
    from {{ ref('ladder_listings') }} as listings
    inner join {{ ref('resolutions') }} as resolutions
        on listings.listing_id = resolutions.listing_id
    inner join {{ ref('coded_listings') }} as coded on listings.listing_id = coded.listing_id
    where resolutions.racket_id is not null
),

ranked as (
    select
        *,
        -- A title that the operator overruled comes last, after a feed that may not create.
        rank() over (partition by racket_id order by not is_own, not is_trusted) = 1 as is_speaker,
        row_number() over (
            partition by racket_id
            order by
                not is_own, not is_trusted, leaves_out_word, brand is null, len(unknown_words),
                first_run_id, listing_id
        ) as standing
    from members
)

select
    *,
    -- A barcode can attach any title at all, so other feeds count only if a speaker agrees.
    bool_or(is_speaker) over (partition by racket_id, model_key) as has_speakers_words
from ranked
