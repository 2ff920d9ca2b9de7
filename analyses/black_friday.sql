-- What Black Friday did at each shop: true cuts, cuts from a raised price, and what we did not see.
with {{ black_friday_verdicts() }},

seen as (
    select
        retailer,
        count(distinct day) filter (where is_in_sale) as days_seen_in_sale,
        count(distinct day) filter (where is_before) as days_seen_before
    from sightings
    group by retailer
),

counts as (
    select
        retailer,
        count(*) filter (where verdict = 'cut') as cut,
        count(*) filter (where verdict = 'raised_then_cut') as raised_then_cut,
        count(*) filter (where verdict = 'unchanged') as unchanged,
        count(*) filter (where verdict = 'dearer') as dearer,
        count(*) filter (where not is_compared) as not_compared,
        round(-median(percent_change) filter (where verdict = 'cut'), 1) as median_cut_percent
    from verdicts
    group by retailer
)

-- A shop that we did not see has no counts: a zero would say that it cut nothing.
select
    feeds.retailer,
    sale.first_day,
    sale.last_day,
    coalesce(seen.days_seen_before, 0) as days_seen_before,
    coalesce(seen.days_seen_in_sale, 0) as days_seen_in_sale,
    counts.* exclude (retailer),
    case
        when sale.first_day > {{ build_day() }} then 'still to come'
        when coalesce(seen.days_seen_in_sale, 0) = 0 then 'not seen during the sale'
        when seen.days_seen_before = 0 then 'not seen before the sale'
        when counts.retailer is null then 'no such offers'
    end as why_unknown
from {{ ref('stg_feeds') }} as feeds
cross join sale
left join seen on feeds.retailer = seen.retailer
left join counts
    on feeds.retailer = counts.retailer and seen.days_seen_in_sale > 0 and seen.days_seen_before > 0
where {{ in_scope(retailer='feeds.retailer') }}
order by counts.cut desc nulls last, feeds.retailer asc
