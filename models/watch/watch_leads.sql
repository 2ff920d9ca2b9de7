{{ config(alias='leads') }}

with named as (
    select
        url,
        settled_at,
        unnest(rackets) as racket
    from {{ ref('watch_items') }}
    where is_reported
)

select
    rackets.racket_id,
    named.url,
    max(named.settled_at) as found_at
from named
left join {{ ref('racket_redirects') }} as redirects
    on named.racket.racket_id = redirects.old_racket_id
inner join {{ ref('rackets') }} as rackets
    on coalesce(redirects.racket_id, named.racket.racket_id) = rackets.racket_id
where named.racket.is_subject
group by rackets.racket_id, named.url
