with places as (
    select * from {{ ref('category_steps') }}
),

read_steps as (
    select * from {{ ref('category_step_kinds') }}
),

-- The last step that names a product says which, and likewise for the sport.
told as (
    select
        places.category,
        arg_max(read_steps.product, places.place) as product,
        -- `Pickleball > Palas` is no padel, so the word itself outranks a noun that implies it.
        arg_max(
            read_steps.sport, (read_steps.says_padel or read_steps.sport != 'padel', places.place)
        ) as sport,
        bool_or(read_steps.says_padel) as says_padel,
        bool_or(read_steps.has_unknown_word) as has_unknown_word,
        nullif(list_sort(list_distinct(flatten(list(read_steps.audiences)))), []) as audiences,
        bool_or(
            places.place = places.step_count
            and (read_steps.product not in ('racket', 'mixed') or read_steps.sport = 'other_sport')
        ) is true as is_told_by_last_step
    from places
    inner join read_steps on places.step = read_steps.step
    group by places.category
)

select
    category,
    case
        when product not in ('racket', 'mixed') then product
        when sport = 'other_sport' then sport
        when product = 'racket' then product
    end as kind,
    coalesce(sport = 'padel', false) as implies_padel,
    implies_padel and says_padel as says_padel,
    has_unknown_word,
    is_told_by_last_step,
    audiences
from told
