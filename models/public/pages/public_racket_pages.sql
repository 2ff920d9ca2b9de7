{{ config(alias='racket_pages', materialized='quick_table') }}

with offers as (
    select * from {{ ref('offers') }}
),

latest as (
    select * from {{ ref('last_sightings') }}
),

spans as (
    select * from {{ ref('listing_spans') }}
),

last_terms as (
    select
        spans.listing_id,
        spans.shipping,
        spans.in_stock
    from spans
    semi join latest
        on spans.listing_id = latest.listing_id and spans.last_run_number = latest.last_run_number
),

-- The runs that saw an offer come or change its price, change its stock or shipping, or go.
changes as (
    select
        listing_id,
        max(first_run_number) as run_number
    from {{ ref('price_spans') }}
    group by listing_id
    union all
    select
        spans.listing_id,
        max(spans.last_run_number) + 1 as run_number
    from spans
    inner join last_terms on spans.listing_id = last_terms.listing_id
    where
        spans.in_stock is distinct from last_terms.in_stock
        or spans.shipping is distinct from last_terms.shipping
    group by spans.listing_id
    union all
    select
        listing_id,
        last_run_number + 1 as run_number
    from latest
    where status = 'stale'
),

offered as (
    select
        offers.racket_id,
        count(distinct offers.listing_id) as offer_count,
        cast(max(greatest(runs.observed_at, latest.repriced_at)) as date) as changed_on
    from offers
    inner join latest on offers.listing_id = latest.listing_id
    left join changes on offers.listing_id = changes.listing_id
    left join {{ ref('stg_runs') }} as runs
        on offers.retailer = runs.retailer and changes.run_number = runs.run_number
    group by offers.racket_id
),

stated_barcodes as (
    select
        members.racket_id,
        members.shop_id,
        members.is_trusted and coded.code_refusal is null and odd.listing_id is null as is_believed,
        unnest(coded.barcodes) as barcode
    from {{ ref('racket_members') }} as members
    inner join {{ ref('coded_listings') }} as coded on members.listing_id = coded.listing_id
    left join {{ ref('odd_barcodes') }} as odd on members.listing_id = odd.listing_id
),

-- A barcode that stands on two rackets names neither.
believed_barcodes as (
    select
        barcode,
        min(racket_id) as racket_id,
        count(distinct shop_id) as shop_count
    from stated_barcodes
    group by barcode
    having bool_or(is_believed) and count(distinct racket_id) = 1
),

barcodes as (
    select
        racket_id,
        arg_min(barcode, (-shop_count, barcode)) as barcode
    from believed_barcodes
    group by racket_id
),

listed as (
    select
        unnest(racket_ids) as racket_id,
        path,
        position,
        kind
    from {{ ref('public_lists') }}
    where kind != 'crossing'
),

-- Of the budgets that a racket is under, only the tightest says anything about it.
own_lists as (
    select * from listed
    qualify kind != 'budget'
        or position = min(position) over (partition by racket_id, kind)
),

links as (
    select
        racket_id,
        path,
        position,
        'list' as kind
    from own_lists
    union all
    select
        unnest([first_id, second_id]) as racket_id,
        path,
        if(newer_id is null, position, 0) as position,
        'pair' as kind
    from {{ ref('public_pairs') }}
    union all
    select
        unnest(racket_ids) as racket_id,
        path,
        -racket_count as position,
        'shop' as kind
    from {{ ref('public_shops') }}
),

linked as (
    select
        racket_id,
        list(path order by position, path) filter (where kind = 'list') as list_paths,
        list(path order by position, path) filter (where kind = 'pair') as pair_paths,
        list(path order by position, path) filter (where kind = 'shop') as shop_paths
    from links
    group by racket_id
)

select
    offered.racket_id,
    offered.changed_on,
    -- The catalogue pads every barcode to 14 digits. The label has 8 or 13.
    regexp_replace(barcodes.barcode, '^(000000|0)', '') as gtin,
    offered.offer_count > 1 or offered.racket_id in (
        select facts.racket_id from {{ ref('specifications') }} as facts
        where not facts.is_disputed
    ) as is_indexed,
    coalesce(linked.list_paths, []) as list_paths,
    coalesce(linked.pair_paths, []) as pair_paths,
    coalesce(linked.shop_paths, []) as shop_paths
from offered
left join linked on offered.racket_id = linked.racket_id
left join barcodes on offered.racket_id = barcodes.racket_id
