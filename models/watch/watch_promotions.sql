{{ config(alias='promotions') }}

with run as (
    select
        list_transform(skip_publishers, lambda skipped: {{ title_phrase('skipped') }}) as skips
    from ({{ this_watch() }})
),

headlines as materialized (
    select
        named.item_id,
        named.publisher,
        {{ site_of('items.item_key') }} as site,
        named.headline,
        regexp_split_to_array(named.headline, ' (?:{{ title_marks() }}|-+|/) |: ') as pieces
    from {{ source('research', 'watch_names') }} as named
    inner join {{ source('research', 'watch_items') }} as items on named.item_id = items.item_id
    where named.headline is not null
    qualify row_number() over (partition by named.item_id order by named.run_id desc) = 1
),

placed as (
    select
        *,
        count(distinct headline) over (partition by site) as headline_count,
        unnest(pieces) as piece,
        generate_subscripts(pieces, 1) as place
    from headlines
),

counted as (
    select
        *,
        count(distinct headline) over (partition by site, piece) as uses
    from placed
),

unsettled as (
    select
        counted.*,
        {{ title_phrase('counted.piece') }} as plain_piece
    from counted
    anti join {{ source('research', 'watch_outcomes') }} as outcomes
        on counted.item_id = outcomes.item_id
),

judged as (
    select
        unsettled.item_id,
        {{ holds_phrase('unsettled.plain_piece', 'run.skips') }} as has_skip_word,
        unsettled.uses > 1 and 2 * unsettled.uses > unsettled.headline_count as is_usual,
        -- After a dash and in capitals, as in "Our verdict - Padel Outlet".
        unsettled.place > 1
        and not contains(unsettled.headline, ': ' || unsettled.piece)
        and len(string_split(unsettled.piece, ' ')) <= limits.max_site_name_words
        and not regexp_matches(unsettled.piece, '(^| )\p{Ll}{4}|[%!€$£]|\b20\d\d\b') as looks_named,
        len(unsettled.pieces) > 1 and (
            {{ names_site('unsettled.piece', 'unsettled.site', 'unsettled.publisher') }}
            or ((is_usual or looks_named) and not list_contains(run.skips, unsettled.plain_piece))
        ) as is_sites_name
    from unsettled
    cross join run
    cross join {{ ref('watch_limits') }} as limits
)

select distinct item_id
from judged
where has_skip_word and not is_sites_name
