{#
The steps that both Black Friday analyses share: `sale`, `sightings` and `verdicts`.

The sale runs from the Friday to the Monday of `year`, or over `since` and `until`. Its prices are
held against the offer's own lowest of the `drop_days` before, so a shop cannot make a cut by
raising its price first. Shops start early, so those days end four days before the sale.
#}
{% macro black_friday_verdicts() -%}
    {%- set year = parameter('year', '') -%}
    -- The day after the fourth Thursday of November is the Friday from the 23rd to the 29th.
    fridays as (
        select
            make_date(year, 11, 23) as earliest,
            earliest + cast((12 - dayofweek(earliest)) % 7 as integer) as day
        from range(1000, 10000) as years (year)
    ),

    friday as (
        select coalesce(
            max(day),
            error('year=' || {{ year }} || ' is not a year. Write it as 2025.')
        ) as day
        from fridays
        where if({{ year }} = '', day <= {{ build_day() }}, cast(year(day) as varchar) = {{ year }})
    ),

    asked as (
        select
            {{ asked_day('since') }} as since,
            {{ asked_day('until') }} as until
    ),

    sale as (
        select
            coalesce(asked.since, asked.until - 3, friday.day) as first_day,
            coalesce(asked.until, first_day + 3) as last_day,
            first_day - 4 as early_day,
            early_day - rules.drop_days as watched_from,
            rules.min_change_percent,
            rules.wide_ratio
        from friday
        cross join asked
        cross join {{ ref('price_rules') }} as rules
    ),

    spans as (
        select
            spans.*,
            unnest(generate_series(
                greatest(spans.first_day, sale.watched_from),
                least(spans.last_day, sale.last_day),
                interval 1 day
            )) as day
        from {{ ref('offer_spans') }} as spans
        cross join sale
        where spans.last_day >= sale.watched_from and spans.first_day <= sale.last_day
    ),

    sightings as (
        select
            spans.*,
            spans.day >= sale.first_day as is_in_sale,
            spans.day < sale.early_day as is_before
        from spans
        cross join sale
    ),

    prices as (
        select
            listing_id,
            racket_id,
            retailer,
            sku,
            count(distinct day) filter (where is_in_sale) as days_seen_in_sale,
            count(distinct day) filter (where is_before and is_buyable) as days_seen_before,
            min(price) filter (where is_in_sale and is_buyable) as sale_price,
            min(price) filter (where is_before and is_buyable) as lowest_before,
            first(day order by price, day) filter (where is_before and is_buyable) as lowest_day,
            bool_or(is_in_sale and is_price_suspect) as is_doubted_in_sale,
            count(distinct name_hash) > 1 as is_renamed
        from sightings
        where {{ in_scope(racket_id='racket_id', retailer='retailer') }}
        group by listing_id, racket_id, retailer, sku
    ),

    lead_ups as (
        select
            prices.listing_id,
            max(earlier.price) filter (
                where earlier.is_buyable
                    and earlier.day > prices.lowest_day
                    and earlier.price > prices.lowest_before
            ) as raised_to,
            -- A doubted price may have been a real clearance, unless it is far too low.
            bool_or(
                earlier.is_before
                and earlier.may_be_true
                and earlier.price between prices.lowest_before / sale.wide_ratio
                and prices.lowest_before
            ) as may_have_been_lower
        from prices
        cross join sale
        inner join sightings as earlier
            on prices.listing_id = earlier.listing_id and not earlier.is_in_sale
        group by prices.listing_id
    ),

    verdicts as (
        select
            prices.*,
            lead_ups.raised_to,
            case
                when days_seen_in_sale = 0 then 'not_seen'
                when is_doubted_in_sale or may_have_been_lower then 'in_doubt'
                when sale_price is null then 'not_on_sale'
                when lowest_before is null then 'no_earlier_price'
                when is_renamed then 'renamed'
                when sale_price * 100 <= lowest_before * (100 - min_change_percent) then 'cut'
                when sale_price * 100 <= raised_to * (100 - min_change_percent)
                    then 'raised_then_cut'
                when sale_price * 100 >= lowest_before * (100 + min_change_percent) then 'dearer'
                else 'unchanged'
            end as verdict,
            verdict in ('cut', 'raised_then_cut', 'dearer', 'unchanged') as is_compared,
            if(is_compared, 100 * (sale_price / lowest_before - 1), null) as percent_change
        from prices
        cross join sale
        left join lead_ups on prices.listing_id = lead_ups.listing_id
    )
{%- endmacro %}
