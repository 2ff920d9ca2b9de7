{{ config(alias='twins') }}

with items as materialized (
    select
        items.item_id,
        items.run_id,
        items.item_key,
        outcomes.item_id is null as is_open,
        -- A page that was never read, or was filtered out, may still be news in another form.
        outcomes.item_id is not null
        and coalesce(
            outcomes.rule in ('baseline', 'old', 'moved', 'seen_before', 'does_not_matter'), true
        ) as is_dealt_with
    from {{ source('research', 'watch_items') }} as items
    left join {{ source('research', 'watch_outcomes') }} as outcomes
        on items.item_id = outcomes.item_id
    where items.change = 'new_url'
),

pages as materialized (
    select
        items.*,
        pages.final_key,
        pages.canonical_key,
        pages.title,
        pages.page_date
    from items
    inner join {{ source('research', 'watch_pages') }} as pages on items.item_id = pages.item_id
    where pages.is_read
),

stated as (
    select
        item_id,
        'target' as kind,
        unnest([final_key, canonical_key]) as page_key
    from pages
    union
    select
        item_id,
        'translation' as kind,
        page_key
    from {{ source('research', 'watch_translations') }}
),

-- Some sites point every page at their home page or at a list of articles, and that says nothing.
claims as materialized (
    select
        stated.kind,
        stated.page_key,
        pages.*
    from stated
    inner join pages on stated.item_id = pages.item_id
    anti join {{ source('research', 'watch_parts') }} as parts on stated.page_key = parts.part_key
    where
        stated.page_key != pages.item_key
        and not regexp_full_match(stated.page_key, '[^/?]*(/[a-z]{2}([-_][a-zA-Z]{2})?)?')
),

page_parameters as (
    {{ watch_phrases('page_parameter') }}
),

-- Addresses that differ in a token: the page's canonical address leaves that piece out.
{% set pieces = "regexp_split_to_array({}, '[/?&;]')" %}
{% set path = "regexp_extract({}, '^[^?;]*')" %}
tokened as materialized (
    select
        claims.item_id,
        claims.run_id,
        claims.page_date,
        {{ path.format('claims.item_key') }} as path,
        {{ pieces.format('claims.item_key') }} as own_pieces,
        {{ pieces.format('claims.page_key') }} as target_pieces,
        list_filter(
            own_pieces,
            lambda one: contains(one, '=')
            and list_contains(page_parameters.phrases, lower(split_part(one, '=', 1)))
        ) as naming_pieces,
        list_intersect(own_pieces, target_pieces) || naming_pieces as kept_pieces,
        {{ words_not_in('own_pieces', 'kept_pieces') }} as dropped_pieces,
        string_split({{ path.format('claims.page_key') }}, '/')[-1] as page_name
    from claims
    cross join page_parameters
    where
        claims.is_open
        and claims.kind = 'target'
        and (list_contains(own_pieces, page_name) or len(naming_pieces) > 0)
        and len(dropped_pieces) > 0
),

same_but_for_token as (
    select
        tokened.item_id,
        tokened.page_date,
        items.item_id as twin_id,
        items.run_id
    from tokened
    inner join items on tokened.path = {{ path.format('items.item_key') }}
    where
        items.is_dealt_with
        and list_has_all({{ pieces.format('items.item_key') }}, tokened.kept_pieces)
    union all
    select
        tokened.item_id,
        tokened.page_date,
        items.item_id as twin_id,
        items.run_id
    from tokened
    inner join items
        on
            regexp_replace(
                tokened.path, '/' || regexp_escape(tokened.dropped_pieces[1]) || '(/|$)', '\1'
            ) = regexp_replace(items.item_key, '/[^/.-]*\d[^/.-]*(/[^/]*-[^/]*)?$', '\1')
    where
        items.is_dealt_with
        and len(tokened.dropped_pieces) = 1
        and contains(tokened.page_name, '-')
        and len({{ pieces.format('items.item_key') }}) = len(tokened.own_pieces)
),

pairs as (
    select
        claims.item_id,
        items.item_id as twin_id,
        claims.kind = 'target' and items.run_id < claims.run_id as is_sure
    from claims
    inner join items on claims.page_key = items.item_key
    union all
    select
        items.item_id,
        claims.item_id as twin_id,
        false as is_sure
    from claims
    inner join items on claims.page_key = items.item_key
    union all
    -- A careless site gives many pages one canonical address, so their titles must agree too.
    select
        claims.item_id,
        others.item_id as twin_id,
        false as is_sure
    from claims
    inner join claims as others on claims.page_key = others.page_key
    where
        claims.is_open
        and (
            'translation' in (claims.kind, others.kind)
            or claims.title is not distinct from others.title
        )
    union all
    -- Not if that address was read, which the titles settle, or was listed before this was written.
    select
        same.item_id,
        same.twin_id,
        false as is_sure
    from same_but_for_token as same
    anti join pages on same.twin_id = pages.item_id
    inner join {{ source('research', 'watch_runs') }} as runs on same.run_id = runs.run_id
    where (same.page_date > cast(runs.started_at as date)) is not true
)

select
    pairs.item_id,
    pairs.twin_id,
    bool_or(pairs.is_sure or twins.is_dealt_with) as is_twin_known
from pairs
inner join items on pairs.item_id = items.item_id
inner join items as twins on pairs.twin_id = twins.item_id
where items.is_open and items.item_key != twins.item_key
group by pairs.item_id, pairs.twin_id
