{% set unit = '(?: ?(?:g|gr|grs|gramos|grams))' %}

with mentions as materialized (
    select * from {{ ref('specification_mentions') }}
),

links as (
    select list(phrase) as words from {{ ref('specification_cues') }}
    where role = 'link'
),

phrases as (
    select
        known.attribute,
        known.value,
        allowed.broader,
        {{ padded_words(specification_tokens('known.phrase', 'links.words')) }} as words
    from {{ ref('specification_words') }} as known
    inner join {{ ref('specification_values') }} as allowed
        on known.attribute = allowed.attribute and known.value = allowed.value
    cross join links
),

matches as (
    select
        mentions.listing_id,
        mentions.attribute,
        phrases.value,
        phrases.broader,
        phrases.words as phrase,
        list(phrases.words) over mention as phrases_in_mention,
        bool_or(
            case mentions.place
                when 'after_name' then starts_with(mentions.words, phrases.words)
                when 'before_name' then ends_with(mentions.words, phrases.words)
                else true
            end
        ) over mention as touches_name
    from mentions
    inner join phrases
        on mentions.attribute = phrases.attribute and contains(mentions.words, phrases.words)
    window mention as (
        partition by mentions.listing_id, mentions.attribute, mentions.place, mentions.words
    )
),

said as (
    select
        listing_id,
        attribute,
        {{ finest_values('value', 'broader') }} as finest
    from matches
    where touches_name
        and not list_bool_or(
            list_transform(
                phrases_in_mention, lambda other: other != phrase and contains(other, phrase)
            )
        )
    group by listing_id, attribute
),

weight_figures as (
    select
        listing_id,
        regexp_extract(
            words,
            '^ (\d{3}){{ unit }}?(?: (?:y |and )?(\d{3})| plusminus (\d{1,2}))?{{ unit }}? ',
            ['low', 'high', 'tolerance']
        ) as figures
    from mentions
    where attribute = 'weight'
        and (
            (place = 'attribute' and not regexp_matches(words, ' (kg|oz|lb|lbs|mm|cm) '))
            or (place = 'after_name' and regexp_matches(words, '\d{{ unit }} '))
        )
        -- A third figure makes it a list of weights, and no range.
        and len(regexp_extract_all(words, '\d{3}')) <= 2
),

weight_ranges as (
    select
        listing_id,
        coalesce(try_cast(figures.tolerance as integer), 0) as tolerance,
        try_cast(figures.low as integer) - tolerance as min_grams,
        coalesce(try_cast(figures.high as integer), min_grams + 2 * tolerance) as max_grams
    from weight_figures
),

weights as (
    select
        listing_id,
        min(min_grams) as lightest,
        max(max_grams) as heaviest
    from weight_ranges
    where {{ is_racket_weight('min_grams', 'max_grams') }}
    group by listing_id
    having max(min_grams) <= min(max_grams)
)

select
    listing_id,
    attribute,
    finest[1] as value,
    null as min_grams,
    null as max_grams
from said
-- A listing that gives two values has stated neither.
where len(finest) = 1
union all
select
    listing_id,
    'weight' as attribute,
    concat_ws('-', lightest, nullif(heaviest, lightest)) as value,
    lightest as min_grams,
    heaviest as max_grams
from weights
