{{ config(materialized='ephemeral') }}

{% set most_occurrences = 20 %}

with pages as materialized (
    select * from {{ ref('source_pages') }}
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
)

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
