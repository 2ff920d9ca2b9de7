with listings as (
    select
        *,
        -- Word by word, so that `Mamba` is short for `Black Mamba`.
        flatten(list_transform(defining_words, lambda word: string_split(word, ' '))) as name_words
    from {{ ref('ladder_listings') }}
    where kind = 'racket'
),

stated as (
    select
        listings.*,
        'barcode' as rung,
        unnest(listings.barcodes) as code,
        true as is_stated
    from listings
    union all
    select
        listings.*,
        'barcode' as rung,
        listings.address_barcode as code,
        false as is_stated
    from listings
    where listings.address_barcode is not null
    union all
    select
        listings.*,
        'part_number' as rung,
        listings.part_number as code,
        true as is_stated
    from listings
    where listings.part_number is not null
),

-- A code is as new as the day on which its listing first stated it.
codes as materialized (
    select
        * replace (coalesce(late_code_days[code], first_day) as first_day),
        late_code_days[code] is not null as is_late
    from stated
),

sharing as (
    {{ pairs_sharing('codes', ['code', 'rung'], [
        'is_trusted', 'is_stated', 'verdict', 'brand', 'model_year', 'defining_words', 'generations',
        'colours', 'players', 'len(barcodes) > 0'
    ]) }}
)

select
    one.listing_id,
    other.listing_id as other_listing_id,
    sharing.rung,
    sharing.code,
    one.is_trusted,
    one.shop_id,
    other.shop_id as other_shop_id,
    one.has_published_page is true and not one.is_late as has_published_page,
    one.is_stated,
    one.is_late,
    one.first_day as stated_day,
    other.first_day as other_stated_day,
    {{ listed_together('one', 'other') }} as is_one_shop,
    list_has_any(one.barcodes, other.barcodes) is true as shares_barcode,
    case
        when list_has_all(one.name_words, other.name_words)
            = list_has_all(other.name_words, one.name_words) then null
        when list_has_all(one.name_words, other.name_words) then other.listing_id
        else one.listing_id
    end as shorter_id,
    case
        when lower(one.brand) != lower(other.brand) then 'code_on_two_brands'
        when one.model_year != other.model_year then 'code_on_two_years'
        -- Shops word a racket in many ways, so only a word that the seeds know can contradict.
        when
            {{ each_adds_a_word('one.name_words', 'other.name_words') }}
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
        -- Only a variant tells the two apart. A newer title that comes with the barcode may have
        -- left it out. One that adds it, or that stood without the barcode, means what it says.
        when
            one.variants != other.variants
            and {{ words_not_in('one.defining_words', 'one.variants') }}
            = {{ words_not_in('other.defining_words', 'other.variants') }}
            and (
                not shares_barcode
                or is_one_shop
                or if(shorter_id = one.listing_id, one.is_late, other.is_late)
                or if(
                    shorter_id = one.listing_id,
                    one.is_trusted and one.first_day < other.first_day,
                    not one.is_trusted or other.first_day < one.first_day
                )
            )
            then 'code_on_two_models'
    end as contradiction
from sharing
inner join codes as one
    on
        sharing.listing_id = one.listing_id
        and sharing.rung = one.rung
        and sharing.code = one.code
inner join codes as other
    on
        sharing.other_listing_id = other.listing_id
        and sharing.rung = other.rung
        and sharing.code = other.code
where
    other.is_trusted
    and other.is_stated
    -- A part number means something only within a brand, and variants may share one.
    and (sharing.rung = 'barcode' or (
        lower(one.brand) = lower(other.brand)
        and not {{ stated_and_disjoint('one.barcodes', 'other.barcodes') }}
    ))
