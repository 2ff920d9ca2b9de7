{% set longest_phrase = 5 %}

with words as (
    select * from {{ ref('topic_words') }}
),

tokenised as (
    select
        query,
        {{ query_tokens('query') }} as tokens
    from {{ ref('asked_queries') }}
),

places as materialized (
    select
        query,
        len(tokens) as token_count,
        unnest(tokens) as token,
        generate_subscripts(tokens, 1) as place,
        unnest(list_transform(
            range(len(tokens)),
            lambda n: array_to_string(list_slice(tokens, n + 1, n + {{ longest_phrase }}), ' ')
        )) as ahead
    from tokenised
),

longest as (
    select
        places.query,
        places.place,
        arg_max(words.phrase, words.word_count) as phrase,
        max(words.word_count) as word_count
    from places
    inner join words on places.token = split_part(words.phrase, ' ', 1)
    where words.word_count > 1 and starts_with(places.ahead || ' ', words.phrase || ' ')
    group by places.query, places.place
),

-- The longest phrase at each place, less those that start inside an earlier one.
phrases as (
    select
        places.query,
        places.place,
        places.token_count,
        coalesce(longest.phrase, places.token) as phrase,
        coalesce(longest.word_count, 1) as word_count
    from places
    left join longest on places.query = longest.query and places.place = longest.place
    qualify places.place >= coalesce(max(places.place + longest.word_count) over (
            partition by places.query order by places.place
            rows between unbounded preceding and 1 preceding
        ), 0)
)

select
    phrases.*,
    -- In "1.500" and "1,500" the mark parts thousands, and in "99,95" it does not.
    if(
        words.phrase is null and regexp_matches(phrases.phrase, '^\d'),
        try_cast(
            replace(regexp_replace(phrases.phrase, '[.,](\d{3})', '\1', 'g'), ',', '.')
            as decimal(9, 2)
        ),
        null
    ) as amount,
    words.* exclude (phrase, word_count, role),
    coalesce(words.role, if(amount is null, 'unknown', 'number')) as role
from phrases
left join words on phrases.phrase = words.phrase
