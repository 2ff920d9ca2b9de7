{% set most_occurrences = 20 %}
{% set search_page = '[?&](q|s|query|search|keywords?|term|text)='
    ~ '|/(search|buscar|recherche|suche|cerca)\\b' %}

with pages as materialized (
    select
        *,
        -- A different title would be an error page, or a wall, at the same address.
        arg_max(text_hash, observation_id) over (
            partition by racket_id, lane, final_url, title, status, lapse
        ) as latest_hash
    from {{ ref('observed_pages') }}
),

-- A quote is one line, and may run across the lines of a page.
texts as materialized (
    select
        text_hash,
        replace(text, chr(10), ' ') as text,
        replace(aside_text, chr(10), ' ') as aside_text,
        replace(hidden_text, chr(10), ' ') as hidden_text
    from {{ source('research', 'texts') }}
    where text_hash in (select pages.text_hash from pages)
),

passages as (
    select
        pages.observation_id,
        pages.racket_id,
        pages.family,
        -- The maker's page is the original, and then the earliest.
        row_number() over (
            order by
                pages.family is null, pages.registry_role != 'maker',
                coalesce(pages.page_date, cast(pages.seen_at as date)), pages.observation_id
        ) as standing,
        readings.passages
    from pages
    inner join {{ ref('page_readings') }} as readings on pages.reading_id = readings.reading_id
    where pages.lapse is null
),

each_passage as materialized (
    select
        observation_id,
        hash(racket_id) as racket,
        if(family is null, null, hash(family)) as family,
        standing,
        len(passages) as passage_count,
        unnest(passages, recursive := true)
    from passages
),

originals as (
    select
        racket,
        fingerprint,
        arg_min_null(family, standing) as family
    from each_passage
    group by racket, fingerprint
    having count(*) > 1
),

copies as (
    select
        each_passage.observation_id,
        list([each_passage.starts_at, each_passage.ends_at]) as copied_spans,
        count(*) * 2 > any_value(each_passage.passage_count) as is_mostly_copied
    from each_passage
    inner join originals
        on
            each_passage.racket = originals.racket
            and each_passage.fingerprint = originals.fingerprint
            and each_passage.family != originals.family
    group by each_passage.observation_id
),

located as (
    select
        pages.*,
        proposed.source_id,
        proposed.quote,
        proposed.opinion_role,
        proposed.opinion_is_reprint,
        copies.* exclude (observation_id),
        pages.title || ' ' || texts.text as whole,
        list_transform(string_split(whole, nullif(proposed.quote, '')), lambda gap: length(gap))
            as gaps,
        list_transform(
            range(1, least(len(gaps), {{ most_occurrences }} + 1)),
            lambda nth: list_sum(gaps[:nth]) + (nth - 1) * length(proposed.quote)
        ) as quote_starts,
        contains(texts.aside_text, proposed.quote) as is_in_aside,
        contains(texts.hidden_text, proposed.quote) as is_hidden,
        not contains(pages.title || ' ' || latest.text, proposed.quote) as is_superseded
    from {{ source('research', 'sources') }} as proposed
    inner join pages on proposed.observation_id = pages.observation_id
    inner join texts on pages.text_hash = texts.text_hash
    left join texts as latest on nullif(pages.latest_hash, pages.text_hash) = latest.text_hash
    left join copies on pages.observation_id = copies.observation_id
),

judged as (
    select
        located.*,
        located.quote_starts[1] as starts_at,
        starts_at + length(located.quote) as ends_at,
        -- The whole sentences round the quote.
        located.whole[
            list_max(list_filter(readings.sentence_starts, lambda start: start <= starts_at)) + 1
            :coalesce(list_filter(readings.sentence_starts, lambda start: start >= ends_at)[1], -1)
        ] as context,
        located.lane != 'owned' and (
            located.is_mostly_copied or located.credits_another_publisher
            or len(list_filter(
                located.copied_spans, lambda span: span[1] < ends_at and span[2] > starts_at
            )) > 0
        ) is true as repeats_another,
        case
            when located.lapse is not null then located.lapse
            when located.status = 'unsafe' then 'unsafe_host'
            when located.status = 'unreadable' then 'unreadable'
            when located.status = 'empty' then 'empty_page'
            when located.lane = 'owned' and starts_at is not null then 'quote_found'
            when located.lane = 'owned' then 'quote_not_on_page'
            when located.is_redirected then 'redirected_elsewhere'
            when located.lane = 'web' and regexp_matches(lower(located.final_url), '{{ search_page }}')
                then 'search_page'
            when not located.is_read_by_reader then 'not_yet_read'
            when located.addresses_a_model then 'addresses_a_model'
            when located.is_subject = 'no' and len(list_concat(located.own_names, located.open_names)) = 0
                then 'racket_not_on_page'
            when located.quote = '' then 'no_quote'
            when starts_at is null and located.is_in_aside then 'quote_in_aside'
            when starts_at is null and located.is_hidden then 'quote_hidden'
            when starts_at is null then 'quote_not_on_page'
            when located.is_superseded then 'superseded'
            when located.is_subject = 'yes' or len(located.own_names) > 0 then 'quote_found'
            else 'whose_page'
        end as rule
    from located
    left join {{ ref('page_readings') }} as readings on located.reading_id = readings.reading_id
)

select
    judged.source_id,
    judged.run_id,
    judged.racket_id,
    judged.observation_id,
    judged.lane,
    judged.url,
    judged.final_url,
    judged.host,
    judged.title,
    judged.language,
    judged.page_date,
    judged.seen_at,
    judged.quote,
    trim(coalesce(judged.context, if(judged.starts_at is null, null, judged.quote))) as context,
    judged.reading_id,
    judged.quote_starts,
    judged.rung,
    judged.is_subject,
    judged.own_names,
    judged.open_names,
    coalesce(judged.publisher, judged.host) as publisher,
    judged.family,
    judged.is_unplaced_feed,
    judged.registry_role,
    case
        when judged.lane != 'web' then judged.registry_role
        when coalesce(judged.opinion_role = judged.registry_role, true) then judged.registry_role
        when judged.opinion_role = 'reviewer' and judged.registry_role = 'tester' then 'reviewer'
        else 'other'
    end as role,
    judged.repeats_another,
    judged.repeats_another or (judged.lane = 'web' and judged.opinion_is_reprint is true)
        as is_reprint,
    rules.verdict,
    judged.rule,
    concat_ws(' ', rules.reason, if(judged.status = 'empty', null, judged.detail), rules.remedy)
        as reason
from judged
inner join {{ ref('evidence_rules') }} as rules on judged.rule = rules.rule
