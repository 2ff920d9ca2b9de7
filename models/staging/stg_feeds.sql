with feeds as (
    select * from {{ source('operator', 'feed_settings') }}
    qualify row_number() over (partition by retailer order by settings_id desc) = 1
)

select
    retailer,
    retailer_name,
    currency,
    is_configured,
    may_create,
    coalesce(trust_specifications, may_create) as trust_specifications,
    max_silent_days,
    max_unchanged_days,
    case
        when shop_group is not null then shop_group
        -- A group that is named after a feed includes that feed.
        when list_contains(list(shop_group) over (), lower(retailer)) then lower(retailer)
        else retailer
    end as shop_id,
    link_template,
    shipping_cost,
    free_shipping_from,
    vouchers
from feeds
