with listings as (
    select * from {{ ref('ladder_listings') }}
    where kind = 'racket'
),

codes as (
    select
        listings.*,
        'barcode' as rung,
        unnest(listings.barcodes) as code
    from listings
    union all
    select
        listings.*,
        'part_number' as rung,
        listings.part_number as code
    from listings
    where listings.part_number is not null
),

sharing as (
    {{ pairs_sharing('codes', ['code', 'rung'], [
        'is_trusted', 'verdict', 'brand', 'model_year', 'defining_words', 'generations', 'colours',
        'players', 'len(barcodes) > 0'
    ]) }}
),

pairs as (
    select
        one.listing_id,
        other.listing_id as other_listing_id,
        sharing.rung,
        sharing.code,
        other.first_day <= one.first_day as was_known,
        one.is_trusted and {{ listed_together('one', 'other') }} as is_one_trusted_shop,
        case
            when lower(one.brand) != lower(other.brand) then 'code_on_two_brands'
            when one.model_year != other.model_year then 'code_on_two_years'
            -- Shops word a racket in many ways, so only a word that the seeds know can contradict.
            when
                (
                    one.variants != other.variants
                    and {{ words_not_in('one.defining_words', 'one.variants') }}
                    = {{ words_not_in('other.defining_words', 'other.variants') }}
                )
                or {{ each_adds_a_word('one.defining_words', 'other.defining_words') }}
                or {{ stated_and_disjoint('one.generations', 'other.generations') }}
                or {{ stated_and_disjoint('one.colours', 'other.colours') }}
                or {{ stated_and_disjoint('one.players', 'other.players') }}
                or (
                    one.line != other.line
                    and list_contains(one.unknown_words, one.line)
                    and list_contains(other.unknown_words, other.line)
                    and {{ each_adds_a_word('one.model_words', 'other.model_words') }}
                )
                then 'code_on_two_models'
        end as contradiction
    from sharing
    inner join listings as one on sharing.listing_id = one.listing_id
    inner join listings as other on sharing.other_listing_id = other.listing_id
    where
        other.is_trusted
        -- A part number means something only within a brand, and variants may share one.
        and (sharing.rung = 'barcode' or (
            lower(one.brand) = lower(other.brand)
            and not {{ stated_and_disjoint('one.barcodes', 'other.barcodes') }}
        ))
),

kept_apart as (
    {{ different_pairs() }}
),

judged as (
    select
        *,
        bool_or(is_one_trusted_shop and contradiction is not null) over (
            partition by rung, code
        ) as is_reused
    from pairs
)

select
    judged.listing_id,
    judged.other_listing_id,
    judged.rung,
    judged.code,
    case
        when kept_apart.listing_id is not null then 'not_the_same'
        when judged.is_reused then 'code_reused'
        else judged.contradiction
    end as objection,
    -- The newcomer waits for the operator; the listing that was there first stays where it is.
    coalesce(objection = judged.contradiction and judged.was_known, false) as is_blocking
from judged
left join kept_apart
    on
        judged.listing_id = kept_apart.listing_id
        and judged.other_listing_id = kept_apart.other_listing_id
