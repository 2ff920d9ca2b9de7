with stated as (
    select
        coalesce(spelling, brand) as phrase,
        null as brand,
        'brand' as role,
        brand as means,
        0 as word_id
    from {{ ref('brands') }}
    union all
    select
        phrase,
        brand,
        role,
        means,
        0 as word_id
    from {{ ref('title_words') }}
    union all
    select
        phrase,
        null as brand,
        if(kind = 'racket', 'noise', 'not_racket') as role,
        nullif(kind, 'racket') as means,
        0 as word_id
    from {{ ref('kind_words') }}
    union all
    select
        model_word as phrase,
        brand,
        'model' as role,
        model_word as means,
        0 as word_id
    from {{ ref('model_words') }}
    union all
    select
        phrase,
        brand,
        role,
        means,
        word_id
    from ({{ in_force('words') }})
),

-- The macro's patterns are slow to compile, so it is called once for both columns.
spelt as materialized (
    select
        *,
        list_transform(
            [phrase, coalesce(means, phrase)], lambda text: {{ title_phrase('text') }}
        ) as phrases
    from stated
),

latest as (
    select
        stated.phrases[1] as phrase,
        stated.phrases[2] as meant_phrase,
        stated.brand,
        stated.role,
        case
            when stated.role = 'not_racket' then coalesce(stated.means, 'other')
            else coalesce(stated.means, stated.phrase)
        end as means,
        stated.word_id
    from spelt as stated
    qualify row_number() over (
            partition by stated.phrases[1], stated.brand
            order by stated.word_id desc, stated.role asc
        ) = 1
)

-- An alias takes the role and the meaning of the word that it stands for.
select
    latest.phrase,
    latest.brand,
    if(latest.role = 'alias', coalesce(meant.role, 'model'), latest.role) as role,
    coalesce(meant.means, latest.means) as means,
    latest.word_id
from latest
left join latest as meant
    on
        latest.role = 'alias'
        and meant.role != 'alias'
        and meant.phrase = latest.meant_phrase
        and (meant.brand is null or latest.brand is null or latest.brand = meant.brand)
where latest.phrase != ''
qualify row_number() over (
        partition by latest.phrase, latest.brand
        order by (meant.brand is not distinct from latest.brand) desc, meant.brand asc
    ) = 1
