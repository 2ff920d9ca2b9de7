select
    retailer,
    retailer_name,
    currency,
    is_configured,
    may_create,
    max_silent_days,
    max_unchanged_days
from {{ source('operator', 'feed_settings') }}
qualify row_number() over (partition by retailer order by settings_id desc) = 1
