{{ config(materialized='quick_view') }}

{% set parts = ['offers', 'history', 'demand', 'priority', 'baseline'] %}

with settings as (
    select
        map(list(name), list(value)) as weights,
        sum(value) filter (where ends_with(name, '_weight')) as total_weight
    from {{ ref('weights') }}
),

shares as (
    select
        rackets.racket_id,
        rackets.racket_title,
        rackets.brand,
        rackets.is_ambiguous,
        signals.live_offers,
        signals.covered_days,
        demand.views,
        choices.priority,
        choices.picked_at is not null as is_in_cohort,
        -- A pick asks for one run, and is spent when that has finished.
        is_in_cohort and coalesce(choices.picked_at > baselines.finished_at, true) as is_awaited,
        baselines.state as baseline,
        baselines.finished_at as researched_at,
        coalesce(baselines.state = 'standing', false) as has_baseline,
        settings.weights,
        settings.total_weight,
        signals.live_offers / settings.weights['full_offers'] as offers_share,
        signals.covered_days / settings.weights['full_history_days'] as history_share,
        -- Unknown demand gets a middling score.
        coalesce(ln(1 + demand.views) / ln(1 + settings.weights['full_views']), 0.5)
            as demand_share,
        case choices.priority when 'high' then 1 when 'low' then 0 else 0.5 end as priority_share,
        if(has_baseline, 0, 1) as baseline_share
    from {{ ref('rackets') }} as rackets
    cross join settings
    inner join {{ ref('market_signals') }} as signals on rackets.racket_id = signals.racket_id
    inner join {{ ref('choices') }} as choices on rackets.racket_id = choices.racket_id
    left join {{ ref('demand') }} as demand on rackets.racket_id = demand.racket_id
    left join {{ ref('baselines') }} as baselines on rackets.racket_id = baselines.racket_id
),

points as (
    select
        {%- for part in parts %}
        cast(coalesce(
            100 * least({{ part }}_share, 1) * weights['{{ part }}_weight']
            / nullif(total_weight, 0),
            0
        ) as decimal(4, 1)) as {{ part }}_points,
        {%- endfor %}
        *
    from shares
),

ruled as (
    select
        *,
        least(
            {{ parts | join('_points + ') }}_points, 100
        ) as score,
        case
            when is_ambiguous then 'ambiguous'
            when is_awaited then 'picked'
            when has_baseline then 'has_baseline'
            when live_offers = 0 then 'no_live_offer'
            when views = 0 then 'no_demand'
            when score < weights['threshold'] then 'below_threshold'
            else 'above_threshold'
        end as rule,
        case
            when rule = 'ambiguous' then 'refused'
            when rule in ('picked', 'above_threshold') then 'research'
            else 'deferred'
        end as decision,
        concat(
            if(rule = 'above_threshold', 'It reaches', 'It falls short of'),
            format(' the threshold of {:g}.', weights['threshold']),
            if(views is null, ' Its demand is unknown.', null),
            if(baseline = 'reopened', ' There is news since it was researched.', null),
            if(baseline = 'aged', ' Its research has aged.', null)
        ) as against_threshold
    from points
)

select
    racket_id,
    racket_title,
    brand,
    score,
    decision,
    rule,
    case rule
        when 'ambiguous' then 'Its identity is in doubt.'
        when 'picked' then 'You picked it for the cohort.'
        when 'has_baseline' then 'It was researched on ' || cast(researched_at as date) || '.'
        when 'no_live_offer' then 'No shop offers it.'
        when 'no_demand' then 'Nobody looked at its page.'
        else against_threshold
    end as reason,
    row_number() over (
        order by
            list_position(['research', 'deferred', 'refused'], decision) asc, rule != 'picked' asc,
            score desc, views desc, racket_title asc, racket_id asc
    ) as rank,
    is_in_cohort,
    {%- for part in parts %}
    {{ part }}_points,
    {%- endfor %}
    live_offers,
    covered_days,
    views,
    priority,
    has_baseline
from ruled
