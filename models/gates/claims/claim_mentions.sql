{{ config(materialized='ephemeral') }}

with cited as (
    select * from {{ ref('claim_citations') }}
),

mentions as (
    select
        reading_id,
        unnest(mentions) as mention
    from {{ ref('page_readings') }}
    where reading_id in (select cited.reading_id from cited)
),

-- Each mention of the claim's attribute on its page.
said as (
    select
        cited.claim_id,
        mentions.mention.is_hedged,
        mentions.mention.value as read_value,
        mentions.mention.claim_type = cited.claim_type as is_same_type,
        try_cast(split_part(read_value, '/', 1) as double)
        / try_cast(split_part(read_value, '/', 2) as double) as score,
        if(
            is_same_type,
            read_value = cited.value or list_contains(cited.finer_values, read_value),
            score between cited.min_score and cited.max_score
        ) is true as holds_value,
        list_bool_or(list_transform(
            cited.quote_starts,
            lambda start: start <= mentions.mention.starts_at
            and mentions.mention.ends_at <= start + length(cited.quote)
        )) as is_quoted,
        {{ mention_subject('mentions.mention', 'cited') }} as is_about_racket,
        {{ mention_fault('mentions.mention') }} as doubt,
        -- A table's row ranks above a sentence, and a sentence above a hint. A more exact
        -- figure for the claim's rounded one ranks as a row does.
        case
            when not mentions.mention.is_plain then 0
            when {{ is_rounding_of('cited.value', 'read_value') }} and not holds_value then 2
            when mentions.mention.is_labelled then 2
            else 1
        end as plainness,
        (cited.tolerance = 0 or cited.claim_type = 'rating')
        and (read_value is distinct from cited.broader)
        and not {{ is_rounding_of('read_value', 'cited.value') }}
        and (
            {{ lowest('read_value') }} <= {{ highest('cited.value') }}
            and {{ lowest('cited.value') }} <= {{ highest('read_value') }}
        ) is not true as differs
    from cited
    inner join mentions
        on cited.reading_id = mentions.reading_id and cited.attribute = mentions.mention.attribute
    where
        mentions.mention.claim_type in (
            cited.claim_type, if(cited.claim_type = 'performance', 'rating', '')
        )
),

faulted as (
    select
        *,
        case
            when not holds_value then 'value_not_in_quote'
            when is_about_racket = 'no' then 'about_another_racket'
            else coalesce(doubt, if(is_about_racket = 'unsettled', 'whose_page', null))
        end as fault,
        differs and not holds_value and doubt is null and is_about_racket = 'yes' and plainness > 0
            as says_otherwise
    from said
)

-- The claim is judged by the least faulty mention within its quote.
select
    claim_id,
    arg_min(
        struct_pack(fault, is_hedged, read_value),
        (
            fault is not null, fault != 'whose_page', not holds_value, is_hedged, fault,
            read_value
        )
    ) filter (where is_quoted) as mention,
    -- The page contradicts the claim at least as plainly as it supports it. A score counts as a
    -- hint here, so a middling one cancels a hint of praise and never a plain statement.
    max(if(is_same_type, plainness, 0)) filter (where says_otherwise)
    >= max(plainness) filter (where fault is null) as is_taken_back,
    max(plainness) filter (where fault is null) = 0 as is_only_hinted
from faulted
group by claim_id
having bool_or(is_quoted)
