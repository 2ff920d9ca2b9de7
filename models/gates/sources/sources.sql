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

later_texts as (
    select * from {{ source('research', 'texts') }}
    where text_hash in (select nullif(pages.latest_hash, pages.text_hash) from pages)
),

-- A quote is one line, and may run across the lines of a page.
texts as (
    select
        pages.observation_id,
        pages.title || ' ' || replace(texts.text, chr(10), ' ') as whole,
        replace(texts.aside_text, chr(10), ' ') as aside_text,
        replace(texts.hidden_text, chr(10), ' ') as hidden_text,
        pages.title || ' ' || replace(latest.text, chr(10), ' ') as latest_whole,
        readings.sentence_starts
    from pages
    inner join {{ source('research', 'texts') }} as texts on pages.text_hash = texts.text_hash
    left join later_texts as latest
        on nullif(pages.latest_hash, pages.text_hash) = latest.text_hash
    left join {{ ref('page_readings') }} as readings on pages.reading_id = readings.reading_id
),

cut as (
    select
        proposed.source_id,
        proposed.observation_id,
        proposed.quote,
        proposed.opinion_role,
        proposed.opinion_is_reprint,
        texts.whole,
        texts.sentence_starts,
        list_transform(
            string_split(texts.whole, nullif(proposed.quote, '')), lambda gap: length(gap)
        ) as gaps,
        contains(texts.aside_text, proposed.quote) as is_in_aside,
        contains(texts.hidden_text, proposed.quote) as is_hidden,
        not contains(texts.latest_whole, proposed.quote) as is_superseded
    from {{ source('research', 'sources') }} as proposed
    inner join texts on proposed.observation_id = texts.observation_id
),

placed as (
    select
        *,
        if(len(gaps) > 1, gaps[1], null) as starts_at,
        starts_at + length(quote) as ends_at,
        list_filter(sentence_starts, lambda start: start <= starts_at)[-1] as opens_at,
        coalesce(
            list_filter(sentence_starts, lambda start: start >= ends_at)[1],
            list_sum(gaps) + (len(gaps) - 1) * length(quote)
        ) as closes_at
    from cut
),

quoted as materialized (
    select
        * exclude (whole, sentence_starts, gaps, opens_at, closes_at),
        list_transform(
            range(1, least(len(gaps), {{ most_occurrences }} + 1)),
            lambda nth: list_sum(gaps[:nth]) + (nth - 1) * length(quote)
        ) as quote_starts,
        -- The whole sentences round the quote.
        case
            when starts_at is null then null
            when opens_at is null or (opens_at = starts_at and closes_at <= ends_at + 1) then quote
            else trim(substring(whole, opens_at + 1, cast(closes_at - opens_at as bigint)))
        end as context
    from placed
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
        unnest(passages, recursive := true)  -- noqa: AL03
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
        quoted.* exclude (observation_id),
        copies.* exclude (observation_id)
    from quoted
    inner join pages on quoted.observation_id = pages.observation_id
    left join copies on pages.observation_id = copies.observation_id
),

judged as (
    select
        *,
        lane != 'owned' and (
            is_mostly_copied or credits_another_publisher
            or len(list_filter(
                copied_spans, lambda span: span[1] < ends_at and span[2] > starts_at
            )) > 0
        ) is true as repeats_another,
        case
            when lapse is not null then lapse
            when status = 'unsafe' then 'unsafe_host'
            when status = 'unreadable' then 'unreadable'
            when status = 'empty' then 'empty_page'
            when lane = 'owned' and starts_at is not null then 'quote_found'
            when lane = 'owned' then 'quote_not_on_page'
            when is_redirected then 'redirected_elsewhere'
            when lane = 'web' and regexp_matches(lower(final_url), '{{ search_page }}')
                then 'search_page'
            when not is_read_by_reader then 'not_yet_read'
            when addresses_a_model then 'addresses_a_model'
            when is_subject = 'no' and len(list_concat(own_names, open_names)) = 0
                then 'racket_not_on_page'
            when quote = '' then 'no_quote'
            when starts_at is null and is_in_aside then 'quote_in_aside'
            when starts_at is null and is_hidden then 'quote_hidden'
            when starts_at is null then 'quote_not_on_page'
            when is_superseded then 'superseded'
            when is_subject = 'yes' or len(own_names) > 0 then 'quote_found'
            else 'whose_page'
        end as rule
    from located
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
    judged.context,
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
