with rules as (
    select * from {{ ref('analysis_rules') }}
),

rackets as (
    select * from {{ ref('comparable_rackets') }}
),

measures (kind, attributes) as (
    values
    ('design', ['shape', 'balance']),
    ('design', ['shape']),
    ('design', ['balance']),
    ('weight', ['weight']),
    ('price', [])
),

figures as (
    select
        rackets.*,
        measures.kind,
        measures.attributes,
        [rackets.stated[name] for name in measures.attributes] as cells,
        [cell.value for cell in cells] as stated_values,
        case measures.kind
            when 'price' then rackets.price
            when 'weight' then {{ lowest('stated_values[1]') }}
        end as low_end,
        case measures.kind
            when 'price' then rackets.price
            when 'weight' then {{ highest('stated_values[1]') }}
        end as high_end
    from rackets
    cross join measures
    where
        list_count(stated_values) = len(measures.attributes)
        and (measures.kind != 'price' or rackets.price is not null)
),

-- Each racket can stand in two fields: that of its model year, and that of all years.
entries as materialized (
    select
        figures.* exclude (stated),
        years.field_year,
        figures.stated is not null as has_specifications,
        dense_rank() over (order by figures.age_group, figures.attributes, years.field_year)
            as field
    from figures
    cross join unnest([figures.model_year, 0]) as years (field_year)
    where years.field_year is not null
),

on_sale as (
    select * from entries
    where price is not null
),

fields as (
    select
        field,
        count(*) as field_size,
        quantile_disc(price, 0.5) as median_price,
        quantile_disc(grams, 0.5) as median_grams,
        bool_or(list_bool_or([cell.is_operators for cell in cells])) as has_operators_word
    from on_sale
    group by field
),

designs as (
    select
        field,
        stated_values,
        count(*) as racket_count,
        -- A tie for first place leaves no commonest.
        count(*) over (partition by field order by racket_count desc) = 1 as is_commonest
    from on_sale
    where kind = 'design'
    group by field, stated_values
),

-- Running counts give each racket its rank without holding it against every other.
ending_by as (
    select
        field,
        high_end,
        sum(count(*)) over (partition by field order by high_end) as racket_count
    from on_sale
    where kind != 'design'
    group by field, high_end
),

starting_from as (
    select
        field,
        low_end,
        sum(count(*)) over (partition by field order by low_end desc) as racket_count
    from on_sale
    where kind != 'design'
    group by field, low_end
),

-- Of the fields that are large enough: shape with balance before either, then its year before all.
chosen as (
    select
        entries.*,
        fields.* exclude (field)
    from entries
    inner join fields on entries.field = fields.field
    cross join rules
    where fields.field_size >= rules.min_field_size and entries.has_specifications
    qualify row_number() over (
            partition by entries.racket_id, entries.kind
            order by len(entries.attributes) desc, entries.field_year desc, entries.attributes desc
        ) = 1
),

-- Ranges that overlap, or only touch, are neither below nor above each other.
counted as (
    select
        chosen.*,
        designs.is_commonest,
        if(chosen.kind = 'design', null, cast(coalesce(ending_by.racket_count, 0) as bigint))
            as below_count,
        if(chosen.kind = 'design', null, cast(coalesce(starting_from.racket_count, 0) as bigint))
            as above_count,
        coalesce(chosen.field_size - below_count - above_count, designs.racket_count, 0)
            as alike_count
    from chosen
    left join designs
        on chosen.field = designs.field and chosen.stated_values = designs.stated_values
    asof left join ending_by  -- noqa: AM08
        on chosen.field = ending_by.field and chosen.low_end > ending_by.high_end
    asof left join starting_from  -- noqa: AM08
        on chosen.field = starting_from.field and chosen.high_end < starting_from.low_end
)

select
    racket_id,
    kind,
    case kind
        when 'design'
            then case
                    when is_commonest then 'commonest'
                    when alike_count * 100 < field_size * rules.rare_percent then 'rare'
                    else 'common'
                end
        when 'weight'
            then case
                    when abs(grams - median_grams) < rules.notable_grams then 'usual'
                    when
                        (above_count - below_count) * sign(median_grams - grams) * 100
                        < field_size * rules.notable_percent
                        then 'usual'
                    when grams < median_grams then 'light'
                    else 'heavy'
                end
        when 'price'
            then case
                    when above_count * 100 >= field_size * rules.price_end_percent then 'cheap'
                    when below_count * 100 >= field_size * rules.price_end_percent then 'dear'
                    else 'middling'
                end
    end as verdict,
    attributes,
    stated_values,
    [cell.shops for cell in cells] as shops,
    if(kind = 'price', price, null) as price,
    age_group,
    nullif(field_year, 0) as field_year,
    field_size,
    below_count,
    alike_count,
    above_count,
    -- Rounded down, so that no lead is overstated.
    if(verdict = 'cheap', above_count, below_count) * 100 // if(kind = 'price', field_size, null)
        as percent,
    if(kind = 'price', median_price, null) as median_price,
    if(kind = 'weight', median_grams, null) as median_grams,
    coalesce(has_operators_word, false) as has_operators_word
from counted
cross join rules
