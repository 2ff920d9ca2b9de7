{{ config(alias='new_lines') }}

with lines as materialized (
    select
        item_id,
        part_key,
        unnest(string_split(summary, chr(10))) as line,
        generate_subscripts(string_split(summary, chr(10)), 1) as line_number
    from {{ source('research', 'watch_items') }}
    where change = 'new_words'
),

-- A line that comes back with other figures, as a row with a price does, says nothing new.
compared as (
    select
        *,
        regexp_replace(line, '[\d.,]+', '', 'g') as wording,
        item_id > min(item_id) over (partition by part_key, wording) as is_repeated
    from lines
),

warnings as (
    {{ watch_phrases('warning') }}
),

unsettled as (
    select
        compared.*,
        {{ title_phrase('compared.line') }} as plain_line
    from compared
    anti join {{ source('research', 'watch_outcomes') }} as outcomes
        on compared.item_id = outcomes.item_id
)

select
    unsettled.item_id,
    unsettled.line_number,
    unsettled.line,
    {{ holds_phrase('unsettled.plain_line', 'warnings.phrases') }} as is_warning,
    len(regexp_extract_all(unsettled.line, '\pL{2,}')) >= limits.min_sentence_words
    and not unsettled.is_repeated as is_sentence
from unsettled
cross join warnings
cross join {{ ref('watch_limits') }} as limits
