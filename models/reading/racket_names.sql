with members as (
    select
        resolutions.racket_id,
        resolutions.rung,
        listings.model_key,
        listings.model_words,
        listings.model_year,
        listings.variants,
        list_append(listings.barcodes, listings.part_number) as codes,
        {{ page_address(shop_link('listings.url')) }} as address
    from {{ ref('listing_parts') }} as listings
    inner join {{ ref('resolutions') }} as resolutions
        on listings.listing_id = resolutions.listing_id
    where resolutions.racket_id is not null
),

gathered as (
    select
        rackets.racket_id,
        rackets.brand,
        rackets.model_key,
        rackets.model_year,
        rackets.model_words,
        list_sort(list_distinct(flatten(list(members.model_words)))) as words,
        -- A weave, such as 12K, is often left out.
        list_filter(
            list_sort(list_intersect(rackets.model_words, flatten(list(members.variants)))),
            lambda word: not regexp_full_match(word, '\d+k')
        ) as variants,
        -- The ladder has already decided that this name, with no year, means this racket. It did
        -- so too where the listing with no year came first, unless a namesake has come since.
        bool_or(members.rung = 'name' and members.model_year is null) or (
            bool_or(members.rung = 'created' and members.model_year is null)
            and bool_or(members.rung = 'name' and members.model_year is not null)
            and count(*) over (partition by rackets.model_key) = 1
        ) as needs_no_year,
        list_sort(list_distinct(flatten(list(members.codes)))) as codes,
        list_sort(list_distinct(list(members.address))) as addresses
    from {{ ref('rackets') }} as rackets
    inner join members on rackets.racket_id = members.racket_id
    group by
        rackets.racket_id, rackets.brand, rackets.model_key, rackets.model_year, rackets.model_words
),

wordings as (
    select
        brand as family,
        unnest([words, model_words]) as words
    from gathered
),

nested as (
    {{ nested_names('wordings') }}
),

names as (
    select distinct
        brand,
        model_key,
        model_year,
        model_words
    from gathered
),

siblings as (
    select
        this.racket_id,
        list_sort(list(distinct concat_ws(' ', other.model_key, other.model_year))) as sibling_names
    from gathered as this
    inner join nested on this.brand = nested.family and this.words = nested.more_words
    inner join names as other
        on nested.family = other.brand and nested.fewer_words = other.model_words
    where (this.model_key, this.model_year) is distinct from (other.model_key, other.model_year)
    group by this.racket_id
)

select
    gathered.*,
    coalesce(siblings.sibling_names, []) as sibling_names
from gathered
left join siblings on gathered.racket_id = siblings.racket_id
