with listed as (
    select any_value(cast(string_split(seed.budgets, ' ') as bigint[])) as amounts
    from {{ ref('currency_budgets') }} as seed
    semi join {{ ref('stg_feeds') }} as feeds
        on seed.currency = feeds.currency and feeds.is_configured
),

-- A currency that the seed lacks takes the market's own prices, rounded to their first digit.
measured as (
    select
        list_transform(
            quantile_disc(cast(price as double), [0.1, 0.25, 0.5, 0.75, 0.9]),
            lambda amount: cast(cast(printf('%.0e', amount) as double) as bigint)
        ) as amounts
    from {{ ref('best_prices') }}
)

select unnest(list_distinct(coalesce(listed.amounts, measured.amounts)) || [null]) as budget
from listed
cross join measured
