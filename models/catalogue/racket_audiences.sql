with rules as (
    select * from {{ ref('choosing_rules') }}
),

words as (
    select
        list(word) filter (where means = 'children') as children,
        list(word) filter (where means = 'women') as women,
        list(word) filter (where means = 'adults') as adults,
        list(word) filter (where means = 'column') as column_names
    from {{ ref('audience_words') }}
),

-- A title that the operator overruled says nothing.
listings as (
    select
        members.racket_id,
        members.shop_id,
        members.model_words,
        items.category,
        if(feeds.trust_specifications, map_entries(items.attributes), null) as cells
    from {{ ref('racket_members') }} as members
    inner join {{ ref('stg_items') }} as items on members.item_id = items.item_id
    left join {{ ref('stg_feeds') }} as feeds on members.retailer = feeds.retailer
    where members.is_own or members.is_speaker
),

cells as (
    select
        racket_id,
        shop_id,
        unnest(cells, recursive := true)  -- noqa: AL03
    from listings
),

audience_columns as (
    select headers.key
    from (select distinct cells.key from cells) as headers
    cross join words
    where list_has_any({{ title_tokens("replace(headers.key, '_', ' ')") }}, words.column_names)
),

labels as (
    select
        racket_id,
        shop_id,
        'column' as source,
        value as label
    from cells
    semi join audience_columns on cells.key = audience_columns.key
    union all
    select
        racket_id,
        shop_id,
        'category' as source,
        category as label
    from listings
),

label_words as (
    select
        label,
        unnest({{ title_tokens('label') }}) as token
    from labels
    group by label
),

meanings as (
    select
        label_words.label,
        list(coalesce(lower(vocabulary.means), label_words.token)) as meant,
        list(try_cast(label_words.token as integer))
        filter (where regexp_full_match(label_words.token, '\d+')) as numbers
    from label_words
    left join {{ ref('vocabulary') }} as vocabulary
        on label_words.token = vocabulary.phrase and vocabulary.brand is null
    group by label_words.label
),

-- "Men, women and juniors" names everybody, and so nobody.
labelled as (
    select
        labels.racket_id,
        labels.shop_id,
        labels.source,
        case
            when list_has_any(meanings.meant, words.adults) then null
            when list_has_any(meanings.meant, words.women)
                then if(list_has_any(meanings.meant, words.children), null, 'women')
            when list_has_any(meanings.meant, words.children) then 'children'
            when labels.source = 'column' and len(meanings.numbers) = 2
                and list_max(meanings.numbers) <= rules.max_child_age then 'children'
        end as audience
    from labels
    inner join meanings on labels.label = meanings.label
    cross join words
    cross join rules
),

-- Shops misfile rackets, so a category needs half of the shops that give one.
filed as (
    select
        racket_id,
        list(audience) filter (where source = 'column') as in_columns,
        count(distinct shop_id) filter (where source = 'category') as shop_count,
        count(distinct shop_id) filter (where source = 'category' and audience = 'children') * 2
        >= greatest(shop_count, 1) as is_under_children,
        count(distinct shop_id) filter (where source = 'category' and audience = 'women') * 2
        >= greatest(shop_count, 1) as is_under_women
    from labelled
    group by racket_id
),

titled as (
    select
        racket_id,
        flatten(list(model_words)) as title_words
    from listings
    group by racket_id
),

judged as (
    select
        rackets.racket_id,
        -- The operator may have given it a name that no title has.
        titled.title_words || string_split(lower(rackets.name), ' ') as name_words,
        case
            when list_has_any(name_words, words.children) then ['children', 'title']
            when list_contains(filed.in_columns, 'children') then ['children', 'column']
            when filed.is_under_children and coalesce(weights.min_grams, 0) < rules.min_adult_grams
                then ['children', 'category']
            when weights.max_grams between rules.min_child_grams and rules.max_child_grams
                then ['children', 'weight']
            when list_has_any(name_words, words.women) then ['women', 'title']
            when list_contains(filed.in_columns, 'women') then ['women', 'column']
            when filed.is_under_women then ['women', 'category']
            else ['adults', 'not_stated']
        end as verdict
    from {{ ref('rackets') }} as rackets
    left join titled on rackets.racket_id = titled.racket_id
    left join filed on rackets.racket_id = filed.racket_id
    left join {{ ref('specifications') }} as weights
        on rackets.racket_id = weights.racket_id and weights.attribute = 'weight'
    cross join words
    cross join rules
)

select
    racket_id,
    verdict[1] as audience,
    verdict[2] as reason
from judged
