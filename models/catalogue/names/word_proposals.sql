{{ config(materialized='quick_view') }}

with listings as (
    select * from {{ ref('worded_listings') }}
),

-- A word that is mostly on shoes and bags must not be offered as noise: it is what keeps them out.
other_things_words as (
    select word
    from (
        select
            is_racket,
            unnest(unknown_words) as word
        from listings
    ) as uses
    group by word
    having count(*) filter (where not is_racket) > count(*) filter (where is_racket)
),

blocked as (
    select * from listings
    where is_blocked
),

causes as (
    select * from {{ ref('word_guesses') }}
),

-- A word that resembles a known one is more likely a slip than noise.
likeliest as (
    select
        causes.*,
        array_to_string(causes.words, ' ') as phrase,
        blocked.shop_id,
        blocked.title,
        blocked.brand
    from causes
    inner join blocked on causes.listing_id = blocked.listing_id
    anti join other_things_words on causes.words[1] = other_things_words.word
    qualify row_number() over (
            partition by causes.listing_id, causes.words
            order by causes.means is null, causes.racket_title
        ) = 1
),

readings as (
    select
        phrase,
        role,
        means
    from likeliest
    group by phrase, role, means
    qualify row_number() over (
            partition by phrase order by count(*) desc, role asc, means asc
        ) = 1
)

select
    readings.phrase,
    readings.role,
    readings.means,
    if(count(distinct likeliest.brand) = 1, min(likeliest.brand), null) as brand,
    count(*) as listing_count,
    count(distinct likeliest.shop_id) as shop_count,
    arg_min_null(likeliest.title, likeliest.listing_id) as title,
    arg_min_null(likeliest.racket_title, likeliest.listing_id) as racket_title
from readings
inner join likeliest on readings.phrase = likeliest.phrase
group by readings.phrase, readings.role, readings.means
