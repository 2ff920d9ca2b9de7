{{ config(alias='queries') }}

with feeds as (
    select list(distinct currency) as currencies
    from {{ ref('stg_feeds') }}
    where is_configured
),

gathered as (
    select
        query,
        bool_and(is_all_read) as is_all_read,
        bool_or(role = 'racket') as names_rackets,
        list_sort(list_distinct(flatten(list(terms) filter (terms is not null)))) as wished,
        list(label_of) filter (role = 'label') as labels,
        flatten(list(line_of) filter (line_of is not null and role != 'racket')) as lines_of,
        list(distinct currency) filter (currency is not null) as currencies,
        {%- for role in ('health', 'other_thing', 'negation', 'question', 'comparison', 'model') %}
        arg_min(phrase, place) filter (role = '{{ role }}') as {{ role }}_word,
        {%- endfor %}
        arg_min(value, place) filter (role = 'no_filter') as unfiltered,
        list(phrase order by place) filter (role in ('unknown', 'name_part')) as unknown_words,
        count(*) filter (role = 'unknown') <= count(*) filter (role = 'model') as is_mostly_name,
        arg_min(phrase, place) filter (terms is null and role != 'price') as unclear_word,
        bool_or(terms is null and role = 'price') as has_empty_bound
    from {{ ref('query_wishes') }}
    group by query
),

parted as (
    select
        queries.*,
        gathered.* exclude (query),
        -- A guide lists only what is on sale, and in its own order.
        list_filter(
            coalesce(wished, []), lambda term: split_part(term, '=', 1) not in ('sort', 'stock')
        ) as terms,
        list_transform(terms, lambda term: split_part(term, '=', 1)) as parameters,
        list_filter(labels, lambda label: not list_contains(parameters, label))[1] as empty_label
    from {{ ref('asked_queries') }} as queries
    left join gathered on queries.query = gathered.query
),

judged as (
    select
        parted.*,
        -- Order matters: a query reports its first fault.
        case
            when health_word is not null then 'health'
            when other_thing_word is not null then 'other_thing'
            when list_contains(lines_of, substr({{ term_for('terms', "'brand'") }}, 7))
                or (model_word is not null and is_mostly_name) then 'one_racket'
            when negation_word is not null then 'negation'
            when unfiltered is not null then 'no_filter'
            when unknown_words is not null or model_word is not null then 'unknown_words'
            when question_word is not null then 'question'
            when comparison_word is not null or len(parameters) > list_unique(parameters)
                then 'comparison'
            when unclear_word is not null or empty_label is not null or not is_all_read
                then 'unclear'
            when has_empty_bound
                or (list_contains(wished, 'sort=price') and not list_contains(parameters, 'max'))
                then 'no_sum'
            when not list_has_all(feeds.currencies, parted.currencies) then 'other_currency'
            when names_rackets is not true then 'no_racket_word'
            when len(terms) = 0 then 'too_wide'
        end as doubt
    from parted
    cross join feeds
)

select
    query,
    clicks,
    impressions,
    position,
    if(doubt is null, array_to_string(terms, '&'), null) as filter,
    doubt,
    case doubt
        when 'health'
            then format('It asks about health ("{}"), on which we make no claims.', health_word)
        when 'other_thing'
            then format('It is not about a new padel racket ("{}").', other_thing_word)
        when 'one_racket'
            then concat(
                    'It seems to name a racket or a line', ' ("' || model_word || '")',
                    ', and rackets have pages already.'
                )
        when 'negation'
            then format(
                    'It rules something out ("{}"), and no filter can.',
                    replace(negation_word, '¬', '-')
                )
        when 'no_filter' then format('The finder has no filter for {}.', unfiltered)
        when 'unknown_words'
            then format(
                    'No rule knows "{}".',
                    array_to_string(coalesce(unknown_words[:5], [model_word]), '", "')
                )
        when 'question' then format('It asks for an explanation ("{}"), not a list.', question_word)
        when 'comparison' then 'It compares or mixes choices, and a filter holds one of each.'
        when 'unclear'
            then format(
                    'It is unclear what "{}" asks for here.',
                    coalesce(unclear_word, empty_label, query)
                )
        when 'no_sum' then 'It speaks of price, and names no sum.'
        when 'other_currency' then 'Its sum is in a currency that the site does not use.'
        when 'no_racket_word' then 'It has no word for a racket, so it may be about something else.'
        when 'too_wide' then 'It asks for any racket, which the front page answers.'
    end as reason
from judged
