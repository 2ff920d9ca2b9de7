{{ config(materialized='table') }}

with attributes as (
    select distinct
        claim_type,
        attribute
    from {{ ref('claim_vocabulary') }}
),

links as (
    select list(trim(words)) as links from {{ ref('passage_cues') }}
    where role = 'link'
),

stated as (
    select
        attributes.claim_type,
        attributes.attribute,
        listed.role,
        listed.value,
        unnest(string_split(listed.phrases, '|')) as phrase
    from {{ ref('claim_words') }} as listed
    inner join attributes
        on
            listed.claim_type = attributes.claim_type
            and coalesce(listed.attribute = attributes.attribute, true)
    union all
    select
        attributes.claim_type,
        attributes.attribute,
        'name' as role,
        null as value,
        named.phrase
    from {{ ref('specification_cues') }} as named
    inner join attributes on named.attribute = replace(attributes.attribute, '_point', '')
    where named.role = 'name' and ends_with(attributes.claim_type, '_specification')
    union all
    select
        attributes.claim_type,
        attributes.attribute,
        'value' as role,
        valued.value,
        valued.phrase
    from {{ ref('specification_words') }} as valued
    inner join attributes on valued.attribute = attributes.attribute
    where attributes.claim_type = 'declared_specification'
),

parts as (
    select distinct
        stated.* exclude (phrase),
        trim({{ passage_words('stated.phrase', 'links.links') }}) as words
    from stated
    cross join links
),

-- "High" and "medium" could belong to a neighbouring attribute; "diamond" could not.
shared_values as (
    select words from parts
    where role = 'value' and claim_type in ('declared_specification', 'performance')
    group by words
    having count(distinct attribute) > 1 or bool_or(attribute = 'balance')
),

phrases as (
    select
        claim_type,
        attribute,
        value,
        words,
        null as open_side
    from parts
    -- A figure has no phrases, so its attribute's bare names are kept, with no value.
    where role = 'whole' or (role = 'name' and attribute in ('weight', 'balance_point'))
    union
    select
        named.claim_type,
        named.attribute,
        valued.value,
        unnest([
            named.words || ' ' || valued.words,
            if(named.role = 'name', valued.words || ' ' || named.words, null),
            if(named.role = 'name', named.words || ' : ' || valued.words, null),
            -- A label on one line, and its value alone on the next.
            if(named.role = 'name', '| ' || named.words || ' | ' || valued.words || ' |', null)
        ]) as words,
        unnest(if(shared_values.words is null, [], ['after', 'before'])) as open_side
    from parts as named
    inner join parts as valued
        on named.claim_type = valued.claim_type and named.attribute = valued.attribute
    left join shared_values on valued.words = shared_values.words
    where named.role in ('name', 'lead') and valued.role = 'value'
)

select
    phrases.claim_type,
    phrases.attribute,
    phrases.value,
    allowed.broader,
    phrases.open_side,
    ' ' || phrases.words || ' ' as words
from phrases
left join {{ ref('claim_vocabulary') }} as allowed
    on
        phrases.claim_type = allowed.claim_type
        and phrases.attribute = allowed.attribute
        and phrases.value = allowed.value
where phrases.words is not null
