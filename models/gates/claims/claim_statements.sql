-- Outside these bounds a balance is a racket's length, or a mistake.
{% set lowest_cm, highest_cm = 22, 30 %}
{% set grams = '(?: (?:g|gr|grs|gramos|grams|grammes|grammi|gramm))' %}
{% set weight = '(\\d{3})(?:' ~ grams ~ '?(?: (?:y|and|et|e|und|bis))? (\\d{3})|'
    ~ grams ~ '? plusminus (\\d{1,2}))?' ~ grams %}

with lists as (
    select
        list(trim(words)) filter (where role = 'link') as links,
        list(trim(words)) filter (where role = 'attribute') as attribute_names
    from {{ ref('passage_cues') }}
),

proposed as (
    select
        claims.claim_id,
        claims.run_id,
        runs.racket_id,
        runs.lapse,
        claims.source_id,
        lower(claims.claim_type) as claim_type,
        replace(replace(lower(claims.attribute), ' ', '_'), 'maneuver', 'manoeuvr') as attribute,
        claims.value as stated_value,
        claims.opinion_confidence
    from {{ source('research', 'claims') }} as claims
    inner join {{ ref('evidence_runs') }} as runs on claims.run_id = runs.run_id
),

cited as materialized (
    select
        proposed.*,
        sources.* exclude (source_id, run_id, racket_id, url, verdict, rule, reason),
        coalesce(sources.final_url, sources.url) as url,
        sources.run_id as source_run_id,
        sources.verdict as source_verdict,
        sources.reason as source_reason,
        try_cast(
            regexp_extract(replace(proposed.stated_value, ',', '.'), '^([\d.]+) ?\D{0,5}$', 1)
            as decimal(12, 2)
        ) as figure,
        case
            when proposed.claim_type in ('player', 'identity') then proposed.stated_value
            when proposed.claim_type = 'price' then cast(figure as varchar)
            when proposed.attribute = 'balance_point' then cast(cast(figure as double) as varchar)
            when proposed.attribute = 'weight'
                then regexp_replace(lower(proposed.stated_value), ' |g(r|rams)?$', '', 'g')
            else regexp_replace(lower(proposed.stated_value), '[ -]', '_', 'g')
        end as value,
        ' |' || {{ passage_words('sources.context', 'lists.links') }} || '| ' as words,
        {{ passage_words('sources.quote', 'lists.links') }} as quote_words
    from proposed
    cross join lists
    left join {{ ref('sources') }} as sources
        on proposed.source_id = sources.source_id and proposed.racket_id = sources.racket_id
),

phrases_found as materialized (
    select
        cited.claim_id,
        cited.quote_words,
        phrases.value,
        phrases.broader,
        phrases.words as phrase,
        list(phrases.words) over (partition by cited.claim_id) as all_found,
        -- In "power high control medium", it cannot be told whose "high" it is.
        phrases.open_side is not null and list_bool_or(list_transform(
            lists.attribute_names,
            lambda name: if(
                phrases.open_side = 'before',
                contains(replace(cited.words, ' :', ''), ' ' || name || phrases.words),
                contains(cited.words, phrases.words || name || ' ')
            )
        )) as is_contested
    from cited
    cross join lists
    inner join {{ ref('claim_phrases') }} as phrases
        on
            cited.claim_type = phrases.claim_type
            and cited.attribute = phrases.attribute
            and contains(cited.words, phrases.words)
),

figure_phrases as (
    select
        claim_id,
        claim_type,
        attribute,
        unnest(if(
            attribute = 'weight',
            regexp_extract_all(words, ' {{ weight }}\b'),
            regexp_extract_all(words, ' (\d\d(\.\d+)? cm|\d{3} mm)\b')
        )) || ' ' as phrase
    from cited
    -- The attribute's name must be in the quote too.
    where
        claim_id in (
            select named.claim_id from phrases_found as named
            where named.value is null and contains(named.quote_words, named.phrase)
        )
),

figures as (
    select
        *,
        regexp_extract(phrase, '{{ weight }}', ['low', 'high', 'spread']) as grams,
        coalesce(try_cast(grams['spread'] as integer), 0) as spread,
        try_cast(grams['low'] as integer) - spread as min_grams,
        coalesce(try_cast(grams['high'] as integer), min_grams + 2 * spread) as max_grams,
        try_cast(split_part(phrase, ' ', 2) as double) / if(contains(phrase, 'mm'), 10, 1) as cm
    from figure_phrases
),

found as (
    select
        claim_id,
        value,
        broader,
        phrase
    from phrases_found
    -- "Medium high balance" does not say "high balance".
    where
        value is not null and not is_contested and not list_bool_or(
            list_transform(all_found, lambda other: other != phrase and contains(other, phrase))
        )
    union all
    select
        claim_id,
        concat_ws('-', min_grams, nullif(max_grams, min_grams)) as value,
        null as broader,
        phrase
    from figures
    where
        attribute = 'weight'
        and {{ is_racket_weight('min_grams', 'max_grams') }}
        -- A scale gives one figure, so a range beside it is the maker's.
        and (claim_type = 'declared_specification' or min_grams = max_grams)
    union all
    select
        claim_id,
        cast(cm as varchar) as value,
        null as broader,
        phrase
    from figures
    where attribute = 'balance_point' and cm between {{ lowest_cm }} and {{ highest_cm }}
    union all
    select
        cited.claim_id,
        cited.value,
        null as broader,
        {{ passage_words('cited.value', 'lists.links') }} as phrase
    from cited
    cross join lists
    where cited.claim_type = 'player' and contains(cited.quote, cited.value)
),

matched as (
    select
        cited.claim_id,
        min(found.phrase) filter (
            where cited.value in (found.value, found.broader)
            and contains(cited.quote_words, regexp_replace(found.phrase, '( \|)+ ', ' ', 'g'))
        ) as phrase,
        len({{ finest_values('found.value', 'found.broader') }}) as value_count
    from cited
    inner join found on cited.claim_id = found.claim_id
    group by cited.claim_id
),

-- What stands before and after the phrase, within its sentence.
framed as materialized (
    select
        cited.*,
        matched.phrase,
        matched.value_count,
        strpos(cited.words, matched.phrase) as place,
        regexp_extract(cited.words[:place], '[^|]*$') as words_before,
        regexp_extract(cited.words[place + len(matched.phrase) - 1:], '^[^|]*') as words_after
    from cited
    left join matched on cited.claim_id = matched.claim_id
),

cued as (
    select
        framed.claim_id,
        list(cues.role) as roles,
        -- How far the nearest cue of each kind stands from the phrase.
        min(nullif(strpos(reverse(framed.words_before), reverse(cues.words)), 0))
        filter (where cues.role in ('negation', 'denial')) as denial_before,
        min(nullif(strpos(reverse(framed.words_before), reverse(cues.words)), 0))
        filter (where cues.role = 'contrast') as contrast_before,
        min(nullif(strpos(framed.words_after, cues.words), 0))
        filter (where cues.role = 'negation') as negation_after,
        min(nullif(strpos(framed.words_after, cues.words), 0))
        filter (where cues.role in ('contrast', 'coordination')) as clause_end,
        bool_or(cues.role = 'negation' and ends_with(framed.words_after, cues.words))
            as ends_in_negation,
        bool_or(cues.role = 'other_thing' and contains(
            regexp_extract(framed.words_before, '[^,]*$'), cues.words
        )) as follows_other_thing,
        bool_or(cues.role = 'degree' and ends_with(framed.words_before, cues.words)) as is_graded
    from framed
    inner join {{ ref('passage_cues') }} as cues
        on contains(framed.words_before || '|' || framed.words_after, cues.words)
    where cues.role not in ('link', 'attribute', 'article', 'name_end')
    group by framed.claim_id
)

select
    framed.* exclude (figure, words, quote_words, phrase, place, words_before, words_after),
    framed.phrase is not null as is_value_in_quote,
    coalesce(
        cued.denial_before < coalesce(cued.contrast_before, cued.denial_before + 1)
        or cued.negation_after < coalesce(cued.clause_end, cued.negation_after + 1)
        or cued.ends_in_negation,
        false
    ) as is_negated,
    coalesce(cued.follows_other_thing, false) as is_about_another_thing,
    coalesce('unasserted' in cued.roles, false) as is_unasserted,
    coalesce('comparison' in cued.roles or cued.is_graded, false) as is_comparison,
    -- In "declared at 360-375 g, ours weighed 368 g", only the range is the maker's word.
    coalesce(
        'hearsay' in cued.roles and not (
            framed.claim_type = 'measured_specification'
            and regexp_matches(framed.words_before || framed.words_after, '\d{3} \d{3}{{ grams }}')
        ),
        false
    ) as is_hearsay,
    coalesce('measurement' in cued.roles, false) as is_measured,
    coalesce('hedge' in cued.roles, false) as is_hedged
from framed
left join cued on framed.claim_id = cued.claim_id
