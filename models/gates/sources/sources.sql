{% set most_occurrences = 20 %}
{% set search_page = '[?&](q|s|query|search|keywords?|term|text)='
    ~ '|/(search|buscar|recherche|suche|cerca)\\b' %}

with pages as materialized (
    select
        pages.*,
        texts.text,
        texts.aside_text,
        texts.hidden_text
    from {{ ref('observed_pages') }} as pages
    inner join {{ source('research', 'texts') }} as texts on pages.text_hash = texts.text_hash
),

sentences as materialized (
    select
        *,
        sum(strlen(sentence) + 1) over (partition by observation_id order by sentence_number) - 1
            as ends_at
    from {{ ref('sentence_subjects') }}
),

instructions as (
    select list(trim(words)) as phrases from {{ ref('passage_cues') }}
    where role = 'instruction'
),

readings as materialized (
    select
        observation_id,
        string_agg(sentence, ' ' order by sentence_number) as text,
        strip_accents(lower(string_agg(sentence, ' ' order by sentence_number))) as plain,
        bool_or(names_this) as names_this,
        count(*) filter (where is_copied) * 2 > count(is_copied) as is_mostly_copied
    from sentences
    group by observation_id
),

checked_pages as (
    select
        pages.*,
        readings.is_mostly_copied,
        {{ holds_any('readings.plain', 'instructions.phrases') }} as addresses_a_model,
        readings.names_this and (
            pages.registry_role = 'maker' or contains(
                replace(readings.plain, ' ', ''),
                replace(strip_accents(lower(rackets.brand)), ' ', '')
            )
        ) as names_racket,
        -- A different title would be an error page, or a wall, at the same address.
        last_value(pages.text) over (
            partition by pages.racket_id, pages.final_url, pages.title, pages.status, pages.lapse
            order by pages.observation_id rows between current row and unbounded following
        ) as latest_text
    from pages
    cross join instructions
    left join readings on pages.observation_id = readings.observation_id
    left join {{ ref('rackets') }} as rackets on pages.racket_id = rackets.racket_id
),

gaps as (
    select
        proposed.source_id,
        proposed.observation_id,
        strlen(proposed.quote) as quote_length,
        list_transform(string_split(readings.text, proposed.quote), lambda gap: strlen(gap)) as gaps
    from {{ source('research', 'sources') }} as proposed
    inner join readings on proposed.observation_id = readings.observation_id
    where proposed.quote != ''
),

occurrences as (
    select
        * exclude (gaps),
        unnest(list_transform(
            range(1, least(len(gaps), {{ most_occurrences }} + 1)),
            lambda nth: list_sum(gaps[:nth]) + (nth - 1) * quote_length
        )) as starts_at
    from gaps
),

-- The whole sentences round a quote. Of several occurrences, the first about this racket.
passages as (
    select
        occurrences.source_id,
        string_agg(sentences.sentence, chr(10) order by sentences.sentence_number) as context,
        bool_and(sentences.subject is not distinct from 'this') as is_about_racket,
        bool_or(sentences.is_copied) as is_copied
    from occurrences
    inner join sentences
        on
            occurrences.observation_id = sentences.observation_id
            and occurrences.starts_at < sentences.ends_at
            and occurrences.starts_at + occurrences.quote_length
            > sentences.ends_at - strlen(sentences.sentence)
    group by occurrences.source_id, occurrences.starts_at
    qualify
        row_number() over (
            partition by occurrences.source_id order by not is_about_racket, occurrences.starts_at
        ) = 1
),

judged as (
    select
        pages.* exclude (text, aside_text, hidden_text, latest_text),
        proposed.source_id,
        proposed.quote,
        proposed.opinion_role,
        proposed.opinion_is_reprint,
        passages.context,
        coalesce(pages.lane = 'owned' or passages.is_about_racket, false) as is_about_racket,
        coalesce(
            pages.lane = 'web'
            and (passages.is_copied or pages.is_mostly_copied or pages.credits_another_publisher),
            false
        ) as repeats_another,
        case
            when pages.lapse is not null then pages.lapse
            when pages.status = 'unsafe' then 'unsafe_host'
            when pages.status = 'unreadable' then 'unreadable'
            when pages.status = 'empty' then 'empty_page'
            when pages.lane = 'owned' and passages.context is not null then 'quote_found'
            when pages.lane = 'owned' then 'quote_not_on_page'
            when pages.is_redirected then 'redirected_elsewhere'
            when regexp_matches(lower(pages.final_url), '{{ search_page }}') then 'search_page'
            when pages.addresses_a_model then 'addresses_a_model'
            when pages.names_racket is not true then 'racket_not_on_page'
            when coalesce(proposed.quote, '') = '' then 'no_quote'
            when passages.context is null and {{ holds_quote('pages.aside_text') }}
                then 'quote_in_aside'
            when passages.context is null and {{ holds_quote('pages.hidden_text') }}
                then 'quote_hidden'
            when passages.context is null then 'quote_not_on_page'
            when pages.latest_text != pages.text
                and not {{ holds_quote("pages.title || ' ' || pages.latest_text") }}
                then 'superseded'
            else 'quote_found'
        end as rule
    from {{ source('research', 'sources') }} as proposed
    inner join checked_pages as pages on proposed.observation_id = pages.observation_id
    left join passages on proposed.source_id = passages.source_id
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
    judged.is_about_racket,
    coalesce(judged.publisher, judged.host) as publisher,
    judged.family,
    judged.registry_role,
    case
        when judged.lane = 'owned' then judged.registry_role
        when coalesce(judged.opinion_role = judged.registry_role, true) then judged.registry_role
        when judged.opinion_role = 'reviewer' and judged.registry_role = 'tester' then 'reviewer'
        else 'other'
    end as role,
    judged.repeats_another,
    judged.repeats_another or (judged.lane = 'web' and judged.opinion_is_reprint is true)
        as is_reprint,
    rules.verdict,
    judged.rule,
    concat_ws(' ', rules.reason, if(judged.status = 'empty', null, judged.detail)) as reason
from judged
inner join {{ ref('evidence_rules') }} as rules on judged.rule = rules.rule
