select
    retailer,
    retailer_name,
    currency,
    is_configured,
    may_create,
    coalesce(trust_specifications, may_create) as trust_specifications,
    max_silent_days,
    max_unchanged_days
from {{ source('operator', 'feed_settings') }}
qualify row_number() over (partition by retailer order by settings_id desc) = 1
