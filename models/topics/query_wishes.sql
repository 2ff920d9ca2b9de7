with rules as (
    select * from {{ ref('topic_rules') }}
),

-- A number takes the currency or the unit beside it.
with_units as (
    select
        *,
        -- Two phrases that overlap leave a word unread.
        sum(word_count) over (partition by query) = token_count as is_all_read,
        lag(role) over in_query as role_before,
        lag(role, 2, '') over in_query as role_two_before,
        lead(role) over in_query as role_after,
        case
            when role_after = 'unit' then 'grams'
            when role_after = 'currency' then lead(value) over in_query
            when role_before = 'currency' and role_two_before != 'number'
                then lag(value) over in_query
        end as unit
    from {{ ref('query_phrases') }}
    window in_query as (partition by query order by place)
),

telling as (
    select
        with_units.* exclude (role_before, role_after) replace (
            case
                when role != 'number' or unit is not null then role
                when regexp_full_match(phrase, '20[1-4]\d') then 'year'
                when amount <= rules.most_ranked and 'ranking' in (role_before, role_after)
                    then 'ranking'
                else role
            end as role
        )
    from with_units
    cross join rules
    where case
            when role in ('currency', 'unit')
                then ('number' in (role_before, role_after)) is not true
            -- In "de 100 hasta 150", "hasta" only joins the two.
            when role = 'price' and is_range
                then (role_before in ('number', 'currency') and role_after = 'number') is not true
            else role not in ('noise', 'range')
        end
),

beside as (
    select
        *,
        lag({ 'role': role, 'attribute': attribute }) over in_query as earlier,
        lead({ 'role': role, 'amount': amount, 'unit': unit }) over in_query as later,
        lag(if(role = 'label', label_of, null)) over in_query as label_before,
        lead(if(role = 'label', label_of, null)) over in_query as label_after,
        lag(labelled_terms) over in_query as terms_before,
        lag(labelled_terms, 2) over in_query as terms_two_before,
        lead(labelled_terms, 2) over in_query as terms_two_after,
        bool_or(label_of = 'weight') over (partition by query) as speaks_of_weight
    from telling
    window in_query as (partition by query order by place)
),

figured as (
    select
        beside.*,
        if(earlier.role = 'price', earlier.attribute, null) as bound,
        if(later.role = 'number', later.amount, null) as up_to,
        coalesce(unit, if(later.role = 'number', later.unit, null)) as stated_unit,
        amount between rules.least_grams and rules.most_grams as could_be_grams,
        coalesce(stated_unit, if(could_be_grams and speaks_of_weight, 'grams', null)) = 'grams'
            as is_weight,
        case
            when amount < rules.least_budget or amount != round(amount) then null
            -- Two numbers that make no range, as in "under 100 360 g".
            when up_to is not null and (up_to <= amount or bound = 'max' or unit != later.unit)
                then null
            when is_weight
                then ['weight=' || case
                        when up_to is not null then format('{:.0f}-{:.0f}', amount, up_to)
                        when bound = 'max' then format('0-{:.0f}', amount)
                        when bound = 'min' then format('{:.0f}-999', amount)
                        else format('{:.0f}-{:.0f}', amount - 5, amount + 5)
                    end]
            when stated_unit is null and (could_be_grams or bound is null) then null
            when up_to is not null then [format('min={:.0f}', amount), format('max={:.0f}', up_to)]
            when coalesce(bound, 'max') = 'max' then [format('max={:.0f}', amount)]
            -- "Over 50" is as likely an age.
            when stated_unit is not null then [format('min={:.0f}', amount)]
        end as figure_terms
    from beside
    cross join rules
)

select
    query,
    place,
    phrase,
    role,
    attribute,
    value,
    label_of,
    line_of,
    is_all_read,
    if(role = 'number', nullif(unit, 'grams'), null) as currency,
    -- What the phrase asks of the finder. Null where it should ask something, and that is unclear.
    case
        when role = 'year' then if(bound is null, ['year=' || phrase], null)
        when role = 'number' and earlier.role = 'number' then if(later.role = 'number', null, [])
        when role = 'number' then figure_terms
        when role = 'price'
            and (later.role = 'number' or (earlier.role = 'number' and attribute = 'max')) then []
        -- "Round head" may be a shape, or a brand's round rackets.
        when role = 'whole' and {{ term_for('terms_before', 'label_of') }} is not null
            and attribute = 'brand' then null
        when role in ('whole', 'value')
            -- A word that can stand alone leaves a label to the word on its other side.
            then nullif([coalesce(
                    if(
                        role = 'value' or {{ term_for('terms_two_before', 'label_before') }} is null
                        or attribute = label_before,
                        {{ term_for('labelled_terms', 'label_before') }}, null
                    ),
                    if(
                        role = 'value' or {{ term_for('terms_two_after', 'label_after') }} is null,
                        {{ term_for('labelled_terms', 'label_after') }}, null
                    ),
                    if(role = 'whole', attribute || '=' || value, null)
                )], [null])
        when role not in ('price', 'currency', 'unit') then []
    end as terms
from figured
