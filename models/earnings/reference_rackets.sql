with rules as (
    select * from {{ ref('reference_rules') }}
),

-- Old addresses too: each leads to the racket that has it now, or to none.
slugs as (
    select
        racket_id,
        split_part(path, '/', 2) as slug
    from {{ ref('page_addresses') }}
    where kind = 'racket'
),

pieces as (
    select
        reference,
        unnest(regexp_extract_all(lower(reference), '[a-z0-9-]+')) as piece
    from (
        select distinct said.reference from {{ source('raw', 'earnings_rows') }} as said
    )
),

-- A link template may put words of its own before the slug, as in "site-{racket}".
tails as (
    select
        reference,
        string_split(piece, '-') as words,
        unnest([array_to_string(words[n:], '-') for n in range(1, len(words) + 1)]) as tail
    from pieces
),

whole as (
    select
        tails.reference,
        tails.tail,
        slugs.racket_id
    from tails
    inner join slugs on tails.tail = slugs.slug
),

-- Only the end of a reference can have been cut.
ends as (
    select
        tails.reference,
        tails.tail,
        left(tails.tail, rules.shortest_cut) as opening
    from tails
    cross join rules
    where
        length(tails.tail) >= rules.shortest_cut
        and ends_with(lower(tails.reference), tails.tail)
        and (
            tails.tail not in (select slugs.slug from slugs)
            or list_contains(
                string_split(rules.usual_cuts, ' '), cast(length(tails.reference) as varchar)
            )
        )
),

openings as (
    select
        slugs.*,
        left(slugs.slug, rules.shortest_cut) as opening
    from slugs
    cross join rules
),

candidates as (
    select * from whole
    union all
    select
        ends.reference,
        ends.tail,
        openings.racket_id
    from ends
    inner join openings on ends.opening = openings.opening
    where starts_with(openings.slug, ends.tail)
),

closest as (
    select * from candidates
    qualify length(tail) = max(length(tail)) over (partition by reference)
)

select
    reference,
    case
        when count(racket_id) = 0 then 'withdrawn_page'
        when count(distinct coalesce(racket_id, '')) > 1 then 'ambiguous_reference'
    end as fault,
    if(fault is null, min(racket_id), null) as racket_id
from closest
group by reference
