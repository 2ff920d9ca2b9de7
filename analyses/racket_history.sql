-- One racket's prices, shop by shop. `racket` is its id, or words of its name.
with asked as (
    select
        {{ parameter('racket', '') }} as text,
        regexp_extract_all(strip_accents(lower(text)), '[a-z0-9+]+') as words
),

named as (
    select
        racket_id,
        model_year,
        racket_title as racket,
        regexp_extract_all(strip_accents(lower(racket)), '[a-z0-9+]+') as words
    from {{ ref('rackets') }}
    where {{ in_scope('racket_id') }}
),

-- The closest name wins, and then the newest year. Every row says which racket that was.
chosen as (
    select named.*
    from named
    cross join asked
    where
        named.racket_id = asked.text
        or list_has_all(named.words, asked.words)
        or named.racket_id in (
            select racket_id from {{ ref('racket_redirects') }}
            where old_racket_id = asked.text
        )
    order by len(named.words) asc, named.model_year desc nulls last, named.racket_id asc
    limit 1
)

select
    chosen.racket,
    history.retailer,
    history.sku,
    history.price,
    cast(history.valid_from as date) as since,
    cast(history.valid_to as date) as until,
    history.is_price_suspect
from {{ ref('price_history') }} as history
inner join chosen on history.racket_id = chosen.racket_id
-- A span is kept whole if any day of it is in the range.
where
    {{ in_scope(retailer='history.retailer') }}
    and (history.valid_from < {{ asked_day('until') }} + 1) is not false
    and (history.valid_to > {{ asked_day('since') }}) is not false
order by history.retailer, history.sku, history.valid_from
