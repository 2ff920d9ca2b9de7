with rules as (
    select * from {{ ref('name_rules') }}
),

listings as (
    select
        listings.listing_id,
        listings.retailer,
        listings.shop_id,
        listings.title,
        listings.brand,
        listings.name,
        listings.model_words,
        listings.unknown_words,
        listings.model_year,
        resolutions.racket_id,
        resolutions.refusal,
        resolutions.near_racket_ids,
        resolutions.kind = 'racket' and (resolutions.refusal is distinct from 'no_racket_sign')
            as is_racket
    from {{ ref('ladder_listings') }} as listings
    inner join {{ ref('resolutions') }} as resolutions
        on listings.listing_id = resolutions.listing_id
    where listings.is_current
),

-- A word that is mostly on shoes and bags must not be offered as noise: it is what keeps them out.
other_things_words as (
    select word
    from (
        select
            is_racket,
            unnest(unknown_words) as word
        from listings
    ) as uses
    group by word
    having count(*) filter (where not is_racket) > count(*) filter (where is_racket)
),

blocked as (
    select
        *,
        string_split(lower(name), ' ') as shown
    from listings
    where refusal in (
            'unknown_word', 'possible_typo', 'may_not_create', 'unknown_brand', 'code_on_two_models'
        )
),

-- Each unbroken run of unknown words, as a player's name is no use by halves.
phrases as (
    select
        blocked.* exclude (shown),
        list_slice(blocked.shown, starts.place, starts.place + sizes.extra) as words
    from blocked
    cross join rules
    cross join unnest(generate_series(1, len(blocked.shown))) as starts (place)
    cross join unnest(range(rules.max_phrase_words)) as sizes (extra)
    where len(words) = sizes.extra + 1 and list_has_all(blocked.unknown_words, words)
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

unknown as (
    select distinct
        brand,
        words[1] as word
    from phrases
    where len(words) = 1
),

misspellings as (
    select
        unknown.brand,
        unknown.word,
        strip_accents(lower(known.means)) as means,
        1 - damerau_levenshtein(unknown.word, known.phrase)
        / greatest(len(unknown.word), len(known.phrase)) as likeness
    from unknown
    inner join {{ ref('vocabulary') }} as known
        on unknown.brand = coalesce(known.brand, unknown.brand)
    cross join rules
    where
        known.role in ('model', 'variant', 'edition', 'colour')
        and likeness >= rules.min_typo_likeness
    qualify row_number() over (
            partition by unknown.brand, unknown.word order by likeness desc, known.means asc
        ) = 1
),

-- The name that a listing would have, were the phrase noise or the word that it resembles.
mended as (
    select
        *,
        null as means,
        {{ words_not_in('model_words', 'words') }} as mended_words
    from phrases
    union all
    select
        phrases.*,
        misspellings.means,
        list_sort(list_distinct(list_append(
            {{ words_not_in('phrases.model_words', 'phrases.words') }}, misspellings.means
        ))) as mended_words
    from phrases
    inner join misspellings
        on phrases.brand = misspellings.brand and phrases.words = [misspellings.word]
),

causes as (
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
    union all
    -- The word may be the racket's: one shop's junk keeps every plainer title out.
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
    union all
    select
        listing_id,
        [shown[1]] as words,
        string_split(name, ' ')[1] as means,
        'brand' as role,
        null as racket_title
    from blocked
    where brand is null and list_contains(unknown_words, shown[1])
),

-- A word that resembles a known one is more likely a slip than noise.
likeliest as (
    select
        causes.*,
        array_to_string(causes.words, ' ') as phrase,
        blocked.shop_id,
        blocked.title,
        blocked.brand
    from causes
    inner join blocked on causes.listing_id = blocked.listing_id
    anti join other_things_words on causes.words[1] = other_things_words.word
    qualify row_number() over (
            partition by causes.listing_id, causes.words
            order by causes.means is null, causes.racket_title
        ) = 1
),

readings as (
    select
        phrase,
        role,
        means
    from likeliest
    group by phrase, role, means
    qualify row_number() over (
            partition by phrase order by count(*) desc, role asc, means asc
        ) = 1
)

select
    readings.phrase,
    readings.role,
    readings.means,
    if(count(distinct likeliest.brand) = 1, min(likeliest.brand), null) as brand,
    count(*) as listing_count,
    count(distinct likeliest.shop_id) as shop_count,
    arg_min_null(likeliest.title, likeliest.listing_id) as title,
    arg_min_null(likeliest.racket_title, likeliest.listing_id) as racket_title
from readings
inner join likeliest on readings.phrase = likeliest.phrase
group by readings.phrase, readings.role, readings.means
