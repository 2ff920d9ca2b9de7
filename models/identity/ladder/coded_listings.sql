{% set name_parts = [
    'brand', 'line', 'model_key', 'model_words', 'defining_words', 'line_words', 'generations',
    'variants', 'colours', 'unknown_words', 'is_edition', 'wording_rank', 'title_fault',
] %}

with ignored as (
    select
        listing_id,
        list(code) as codes
    from {{ ref('code_links') }}
    where is_ignored
    group by listing_id
),

listings as (
    select
        listings.* exclude (barcodes),
        {{ words_not_in('listings.barcodes', 'coalesce(ignored.codes, [])') }} as barcodes
    from {{ ref('ladder_listings') }} as listings
    left join ignored on listings.listing_id = ignored.listing_id
    where listings.kind = 'racket'
),

contradicted as (
    select
        listing_id,
        min(objection) as refusal
    from {{ ref('code_links') }}
    where is_blocking
    group by listing_id
),

links as (
    select
        links.*,
        listings.is_trusted,
        listings.verdict
    from {{ ref('sound_links') }} as links
    inner join listings on links.listing_id = listings.listing_id
),

-- The operator's word outranks a code, so a listing that they placed joins no group.
trusted_links as (
    select * from links
    where
        is_trusted and verdict is null and other_listing_id in (
            select listings.listing_id from listings
            where listings.verdict is null
        )
),

connected as (
    {{ connected_listings('trusted_links') }}
),

members as (
    select
        listings.*,
        coalesce(connected.group_id, listings.listing_id) as group_id
    from listings
    left join connected on listings.listing_id = connected.listing_id
),

code_groups as (
    select
        group_id,
        min(model_year) as model_year,
        min(year_day) as year_day,
        min(model_year) != max(model_year) as has_two_years,
        -- Each member gets a copy, and one part number can gather thousands.
        list_slice(list_sort(list_distinct(flatten(list(barcodes)))), 1, 20) as barcodes
    from members
    group by group_id
),

best_links as (
    select
        links.*,
        members.group_id
    from links
    inner join members on links.other_listing_id = members.listing_id
    qualify rank() over (
            partition by links.listing_id order by links.rung, members.verdict is not null
        ) = 1
),

linked as (
    select
        listing_id,
        min(rung) as rung,
        min(other_listing_id) as other_listing_id,
        count(distinct group_id) > 1 and bool_and(not is_trusted) as names_two_groups
    from best_links
    group by listing_id
)

select
    members.* exclude (model_year, year_day, barcodes, {{ name_parts | join(', ') }}),
    named.{{ name_parts | join(', named.') }},
    fuller_names.listing_id is not null as leaves_out_word,
    -- A group's members lend each other their year and barcodes.
    if(code_groups.has_two_years, members.model_year, code_groups.model_year) as model_year,
    code_groups.year_day,
    list_sort(list_distinct(code_groups.barcodes || members.barcodes)) as barcodes,
    coalesce(
        contradicted.refusal,
        if(code_groups.has_two_years or linked.names_two_groups, 'code_on_two_rackets', null)
    ) as code_refusal,
    if(code_refusal is null, linked.rung, null) as code_rung,
    if(code_refusal is null, linked.other_listing_id, null) as code_listing_id
from members
inner join code_groups on members.group_id = code_groups.group_id
left join {{ ref('fuller_names') }} as fuller_names on members.listing_id = fuller_names.listing_id
inner join listings as named
    on coalesce(fuller_names.name_listing_id, members.listing_id) = named.listing_id
left join contradicted on members.listing_id = contradicted.listing_id
left join linked on members.listing_id = linked.listing_id
