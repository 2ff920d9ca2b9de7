with accepted as (
    select * from {{ judged_claims() }}
    where verdict = 'accepted' and not (claim_type = 'rating' and is_hedged)
    -- If a publisher gives two scores for one thing, we cannot tell which to cite.
    qualify claim_type != 'rating'
        or count(distinct value) over (partition by racket_id, publisher, claim_type, attribute) = 1
),

facts as (
    select
        racket_id,
        claim_type,
        attribute,
        value,
        -- Two publishers' equal scores are two facts.
        if(claim_type = 'rating', publisher, null) as scorer,
        list(claim_id order by claim_id) as claim_ids,
        -- The most cautious source decides how firmly the fact may be worded.
        arg_min(band, {{ band_rank('band') }}) as band,
        bool_or(is_hedged) as is_hedged,
        list_sort(list_distinct(list(publisher))) as all_publishers,
        list_sort(list_distinct(list(role))) as roles,
        list(struct_pack(claim_id, band) order by claim_id) as claims,
        list_sort(list_distinct(list({{ quoted_source('accepted') }}))) as sources,
        list(family order by claim_id) as families,
        list(publisher order by claim_id) as names_of_families
    from accepted
    group by all
),

worded as (
    select
        facts.*,
        rackets.brand,
        rackets.name,
        rackets.aliases,
        rackets.model_year,
        rackets.racket_title as racket_name,
        -- Publishers of one family count as one source.
        list_slice(
            list_transform(
                list_sort(list_distinct(facts.families)),
                lambda family: facts.names_of_families[list_position(facts.families, family)]
            ),
            1, if(facts.band = 'low', 1, -1)
        ) as publishers,
        facts.claim_type in ('positioning', 'player') as is_makers_word,
        replace(
            wording.predicate, '{value}', regexp_replace(facts.value, '(\d)-(\d)', '\1 to \2')
        ) as infinitive,
        {{ prose_meanings('wording.needs') }} as needed_words,
        {{ prose_meanings('wording.allows') }} as allowed_words,
        coalesce(wording.value, '') = '' as has_own_value
    from facts
    inner join {{ ref('rackets') }} as rackets on facts.racket_id = rackets.racket_id
    inner join {{ ref('claim_wording') }} as wording
        on facts.claim_type = wording.claim_type
            and facts.attribute = wording.attribute
            and coalesce(wording.value, '') in (facts.value, '')
),

phrased as (
    select
        *,
        len(publishers) > 1 as is_plural,
        claim_type != 'declared_specification' or band = 'low' as needs_speaker,
        case
            when is_hedged then 'may ' || infinitive
            when infinitive like 'not %' then 'does ' || infinitive
            when infinitive like 'be %' then 'is ' || infinitive[4:]
            when infinitive like 'have %' then 'has ' || infinitive[6:]
            else regexp_replace(infinitive, '^(\w+)', '\1s')
        end as predicate,
        concat_ws(
            ' and ', nullif(array_to_string(publishers[:-2], ', '), ''), publishers[-1]
        ) as named,
        case
            when is_makers_word or (claim_type = 'declared_specification' and 'maker' in roles)
                then 'The maker, ' || brand
            when claim_type = 'declared_specification'
                then if(is_plural, 'The sources ', 'One source, ') || named
            when len(publishers) <= 2
                then if(is_plural, 'Two reviewers, ', 'One reviewer, ') || named
            else 'The reviewers ' || named
        end as speaker,
        case
            when claim_type = 'performance' then 'tested the {racket} and found that it'
            when claim_type = 'measured_specification'
                then 'measured the {racket} and found that it'
            when is_plural and speaker not like 'The maker%' then 'say that the {racket}'
            else 'says that the {racket}'
        end as report
    from worded
),

stated as (
    select
        *,
        if(
            claim_type = 'rating',
            concat(scorer, ' gave the ', racket_name, ' ', infinitive[6:], '.'),
            concat(
                speaker, if(regexp_matches(speaker, '^The (sources|reviewers)'), ' ', ', '),
                replace(report, '{racket}', racket_name), ' ', predicate, '.'
            )
        ) as reported,
        concat('The ', racket_name, ' ', predicate, '.') as asserted
    from phrased
)

select
    claim_ids[1] as claim_id,
    claim_ids,
    racket_id,
    racket_name,
    claim_type,
    attribute,
    value,
    case
        when is_makers_word then 'maker'
        when claim_type = 'performance' then if(value = 'high', 'strengths', 'weaknesses')
        when claim_type = 'rating' then 'scores'
        when attribute = 'not_for_level' then 'not_for'
        when claim_type = 'suitability' then 'suitability'
        else 'construction'
    end as section,
    band,
    if(needs_speaker, reported, asserted) as statement,
    if(needs_speaker, reported, asserted || ' ' || reported) as premise,
    publishers,
    is_hedged,
    claims,
    sources,
    needs_speaker,
    is_makers_word,
    {{ is_witnessed('claim_type') }} as is_witnessed,
    'maker' in roles as is_from_maker,
    case
        when claim_type = 'player' then ['player:' || value]
        when claim_type = 'rating' then [{{ prose_score('value') }}]
        when has_own_value
            then list_transform(
                    string_split(value, '-'), lambda figure: {{ prose_number('figure') }}
                )
        else []
    end || needed_words as needs,
    allowed_words
    || if(has_own_value and regexp_matches(value, '\d-\d'), ['range'], [])
    -- What a racket is designed for is not what it delivers.
    || if(is_makers_word, [], ['gives']) as allows,
    list_transform(all_publishers, lambda publisher: 'publisher:' || publisher)
    || if('maker' in roles, ['maker'], [])
    || if('shop' in roles, ['shop'], [])
    || if(list_has_any(roles, ['tester', 'reviewer']), ['review', 'same'], [])
    || if('trial' in allowed_words, ['trial'], [])
    || if(is_makers_word, [], ['source'])
    || if(
        is_plural and not is_makers_word,
        ['plural', list_extract(['two', 'three', 'four'], len(publishers) - 1)],
        []
    ) as voices,
    struct_pack(brand, name, aliases, model_year, publishers := all_publishers) as names
from stated
