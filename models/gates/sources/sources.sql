{% set search_page = '[?&](q|s|query|search|keywords?|term|text)='
    ~ '|/(search|buscar|recherche|suche|cerca)\\b' %}

with pages as materialized (
    select * from {{ ref('source_pages') }}
),

quoted as materialized (
    select * from {{ ref('placed_quotes') }}
),

copies as (
    select * from {{ ref('copied_pages') }}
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
