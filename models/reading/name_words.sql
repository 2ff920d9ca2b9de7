with known as (
    select
        phrase,
        brand,
        role,
        means
    from {{ ref('vocabulary') }}
),

learnt as (
    select
        {{ title_phrase('brand') }} as phrase,
        null as brand,
        'brand' as role,
        brand as means
    from {{ ref('rackets') }}
    union
    select
        line as phrase,
        brand,
        'model' as role,
        line as means
    from {{ ref('rackets') }}
    where line is not null
)

select
    *,
    false as is_learnt
from known
union all
select
    learnt.*,
    true as is_learnt
from learnt
anti join known
    on learnt.phrase = known.phrase and coalesce(learnt.brand = known.brand, known.brand is null)
