with seen as (
    select
        item_id,
        min(run_id) as first_run_id,
        min(observed_at) as first_seen_at,
        max(seen_at) as last_seen_at,
        min(run_number) as first_run_number,
        max(run_number) as last_run_number
    from {{ ref('stg_sightings') }}
    group by item_id
),

items as (
    select
        seen.*,
        parts.* exclude (item_id)
    from seen
    inner join {{ ref('item_parts') }} as parts on seen.item_id = parts.item_id
),

-- A blank is no change, so each value is compared with the last one that was not blank.
compared as (
    select
        *,
        own_kind != lag(own_kind) over story
        or lower(brand) != lag(lower(brand) ignore nulls) over story
        or model_year != lag(model_year ignore nulls) over story
        or not list_has_any(
            nullif(barcodes, []), lag(nullif(barcodes, []) ignore nulls) over story
        )
        or defining_words != lag(defining_words) over story
        or {{ each_adds_a_word('model_words', 'lag(model_words) over story') }}
            as is_another_product
    from items
    window story as (partition by retailer, sku order by first_run_number, content_hash)
),

numbered as (
    select
        *,
        count(*) filter (where is_another_product) over (
            partition by retailer, sku order by first_run_number, content_hash
        ) as product_number
    from compared
),

-- Ids follow the order of landing, so that a backfill renames nothing.
landed as (
    select
        *,
        first_value(content_hash) over (
            partition by retailer, sku, product_number order by first_run_id, content_hash
        ) as first_of_listing,
        first_value(content_hash) over (
            partition by retailer, sku order by first_run_id, content_hash
        ) as first_of_sku
    from numbered
)

select
    item_id,
    left(md5(concat_ws(
        '|', retailer, sku, nullif(first_of_listing, first_of_sku)
    )), 16) as listing_id,
    first_run_id,
    first_seen_at,
    last_seen_at,
    first_run_number,
    last_run_number
from landed
