with rules as (
    select * from {{ ref('topic_rules') }}
),

intents as materialized (
    select
        *,
        opportunity_id as filter_id,
        contains(filter, 'for=children') as is_for_children,
        -- Every racket on sale has a price, a brand and an audience. The rest may go unstated.
        regexp_extract_all(filter, '(balance|hardness|level|shape|style|weight|year)=', 1)
            as attributes
    from {{ ref('intents') }}
),

on_sale as (
    select
        *,
        list_transform(terms, lambda term: split_part(term, '=', 1))
        || if(grams is null, [], ['weight']) as attributes
    from {{ ref('racket_terms') }}
),

market as (
    select count(*) filter (not is_for_children) as size from on_sale
),

researched as (
    select racket_id from {{ ref('outcomes') }}
    where outcome = 'accepted'
    union distinct
    select releases.racket_id
    from {{ source('research', 'releases') }} as releases
    anti join {{ source('research', 'withdrawals') }} as withdrawals
        on releases.release_id = withdrawals.release_id
    where releases.draft_id is not null
),

fitting as (
    {{ fitting_rackets('intents') }}
),

shown as (
    select
        fitting.filter_id,
        count(*) as racket_count,
        count(researched.racket_id) as researched_count,
        min(on_sale.price) as lowest_price,
        quantile_disc(on_sale.price, 0.5) as median_price,
        max(on_sale.price) as highest_price
    from fitting
    inner join on_sale on fitting.racket_id = on_sale.racket_id
    left join researched on fitting.racket_id = researched.racket_id
    group by fitting.filter_id
),

asked as (
    select distinct
        attributes,
        is_for_children
    from intents
),

stating as (
    select
        asked.attributes,
        asked.is_for_children,
        count(*) filter (list_has_all(on_sale.attributes, asked.attributes)) as stating_count,
        count(*) as on_sale_count
    from asked
    inner join on_sale on asked.is_for_children = on_sale.is_for_children
    group by asked.attributes, asked.is_for_children
),

pages as (
    select
        array_to_string(list_sort(string_split(finder_query, '&')), '&') as filter,
        path
    from {{ ref('public_lists') }}
    union distinct
    select
        'brand=' || split_part(brand_path, '/', 2) as filter,
        brand_path as path
    from {{ ref('page_addresses') }}
    where kind = 'brand' and state = 'page'
),

lanes as (
    select
        intents.* exclude (filter_id, is_for_children, attributes),
        coalesce(shown.racket_count, 0) as racket_count,
        coalesce(stating.stating_count, 0) as stating_count,
        coalesce(stating.on_sale_count, 0) as on_sale_count,
        coalesce(shown.researched_count, 0) as researched_count,
        shown.lowest_price,
        shown.median_price,
        shown.highest_price,
        pages.path as list_path
    from intents
    left join shown on intents.filter_id = shown.filter_id
    left join stating
        on intents.attributes = stating.attributes
            and intents.is_for_children = stating.is_for_children
    left join pages on intents.filter = pages.filter
),

scored as (
    select
        lanes.*,
        -- The root keeps one very large intent from flattening all the others.
        cast(coalesce(
            rules.demand_points * sqrt(impressions / nullif(max(impressions) over (), 0)), 0
        ) as integer) as demand_points,
        cast(rules.room_points * greatest(
            least((coalesce(position, 1) - 1) / (2 * rules.found_position - 1), 1), 0
        ) as integer) as room_points,
        cast(rules.choice_points * least(racket_count / rules.ample_rackets, 1) as integer)
            as choice_points,
        cast(rules.research_points * least(researched_count / rules.ample_researched, 1) as integer)
            as research_points,
        if(list_path is null, 0, rules.listed_points) as listed_points,
        case
            when racket_count < rules.min_rackets then 'too_few_rackets'
            when 100 * racket_count > rules.max_percent_of_market * market.size then 'too_wide'
            when impressions is null then 'not_asked'
            when impressions < rules.min_impressions then 'too_little_demand'
            when list_path is not null and position <= rules.found_position then 'answered'
            else 'write'
        end as verdict
    from lanes
    cross join market
    cross join rules
),

totalled as (
    select
        *,
        demand_points + room_points + choice_points + research_points + listed_points as score,
        format(
            'It fits {:,} of the {:,} rackets on sale{}', racket_count, stating_count,
            if(stating_count < on_sale_count, ' that state what it asks about', '')
        ) as fit
    from scored
)

select
    totalled.opportunity_id,
    row_number() over (
        order by verdict != 'write', score desc, impressions desc, racket_count desc, filter asc
    ) as rank,
    totalled.* exclude (opportunity_id, fit),
    case verdict
        when 'too_few_rackets' then format('{}, and a guide needs {}.', fit, rules.min_rackets)
        when 'too_wide' then format('{}, so it narrows nothing.', fit)
        when 'not_asked' then format('{}, but no queries say whether readers ask for it.', fit)
        when 'too_little_demand'
            then format('It has {} impressions, and needs {}.', impressions, rules.min_impressions)
        when 'answered'
            then format('{} answers it, and the site stands at position {}.', list_path, position)
        else concat(
                format('Seen {:,} times', impressions),
                ' at position ' || position,
                format('. {}. Researched: {}. ', fit, researched_count),
                if(list_path is null, 'No list answers it.', null),
                list_path || ' lists them, but the site is not seen among the first results.'
            )
    end as reason
from totalled
cross join rules
