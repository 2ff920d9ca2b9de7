{{ config(materialized='quick_table') }}

with listed as (
    select
        attributes.*,
        coalesce(specifications.value, listed.value) as value,
        specifications.broader
    from {{ ref('claim_attributes') }} as attributes
    cross join
        unnest(coalesce(string_split(attributes.allowed_values, '|'), [null])) as listed (value)
    left join {{ ref('specification_values') }} as specifications
        on
            attributes.claim_type = 'declared_specification'
            and attributes.attribute = specifications.attribute
),

causes as (
    select
        attribute,
        value,
        replace(string_agg(
            concat(
                anchor_attribute, ' ', replace(anchor_values, '|', ' or '),
                format('of {:g} or more', at_least), format('of {:g} or less', at_most)
            ),
            '; ' order by anchor_attribute, anchor_values
        ), '_', ' ') as anchors
    from {{ ref('claim_anchors') }}
    group by attribute, value
),

roles as (
    select
        claim_type,
        list_sort(list_distinct(flatten(list(string_split(roles, '|'))))) as roles
    from {{ ref('claim_rules') }}
    group by claim_type
)

select
    listed.claim_type,
    listed.attribute,
    listed.value,
    listed.broader,
    (
        select list(finer.value order by finer.value) from listed as finer
        where finer.attribute = listed.attribute and finer.broader = listed.value
    ) as finer_values,
    listed.value_format,
    listed.tolerance,
    listed.lasts_days,
    listed.least_figure,
    listed.most_figure,
    case listed.value when 'high' then listed.high_from when 'low' then 0 end as min_score,
    case listed.value when 'high' then 1 when 'low' then listed.low_to end as max_score,
    roles.roles as granted_roles,
    if(listed.claim_type in ('performance', 'suitability'), causes.anchors, null) as anchors,
    roles.roles != ['catalogue'] as is_from_the_web
from listed
inner join roles on listed.claim_type = roles.claim_type
left join causes on listed.attribute = causes.attribute and listed.value = causes.value
