-- A title that leaves out a word goes by the fuller title that has its code. Under its own name it
-- would lead that code, and every listing with it, to a namesake.
with listings as (
    select
        *,
        concat_ws('|', lower(brand), line, defining_words, generations, model_year) as family
    from {{ ref('ladder_listings') }}
    where kind = 'racket' and brand is not null
),

colourways as (
    select
        family,
        min(first_day) as first_day
    from listings
    where is_trusted and len(colours) > 0 and len(barcodes) > 0
    group by family, barcodes
),

-- A colour is part of the name from the day that the model is known in a second one.
in_several_colours as (
    select
        family,
        first_day as since_day
    from colourways
    qualify row_number() over (partition by family order by first_day) = 2
),

links as (
    select * from {{ ref('sound_links') }}
    where was_known
)

select
    links.listing_id,
    arg_min(
        fuller.listing_id,
        (
            -len(fuller.defining_words), len(fuller.colours) = 0, fuller.wording_rank,
            fuller.listing_id
        )
    ) as name_listing_id
from links
inner join {{ ref('ladder_listings') }} as short on links.listing_id = short.listing_id
inner join listings as fuller on links.other_listing_id = fuller.listing_id
left join in_several_colours on fuller.family = in_several_colours.family
where
    short.verdict is null
    and (
        links.shorter_id = links.listing_id
        or (
            links.shorter_id is null
            and len(short.colours) = 0
            and len(fuller.colours) > 0
            and in_several_colours.since_day <= short.first_day
        )
    )
group by links.listing_id
