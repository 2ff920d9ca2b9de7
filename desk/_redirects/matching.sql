-- What the words of each old address name, by the catalogue's own title rules.
-- dbt does not run this file: matching.py does, so that the daily job pays nothing for it.
with addresses as (
    select
        address,
        regexp_extract(address, '\b\d{12,14}\b') as barcode,
        list_filter(
            string_split(regexp_replace(lower(address), '\.[a-z]{3,5}$', ''), '/'),
            lambda step: step != '' and not list_contains(page_words.words, step)
        ) as steps,
        page_words.words as page_words
    from (select unnest(cast($addresses as varchar[])) as address) as given
    cross join (select list(word) as words from {{ ref('address_words') }}) as page_words
),

-- The last step with a letter names the page. A number before it is the date of a post.
slugs as (
    select
        address,
        page_words,
        list_max(list_transform(
            steps, lambda step, place: if(regexp_matches(step, '\pL'), place, null)
        )) as last_place,
        regexp_replace(
            -- A platform tells a second page of one name by a count after the year.
            regexp_replace(array_to_string(steps[last_place:], '-'), '(20\d\d)(-\d)+$', '\1'),
            -- A shop's own number for the product.
            '^(\d{1,3}|([013-9]\d|2[1-9])\d\d)-|-\d{4,}-p$', '', 'g'
        ) as slug,
        regexp_extract(steps[nullif(last_place - 1, 0)], '.*\pL.*') as folder
    from addresses
),

-- The folder may hold the brand. An address has no dots, so 3-4 may be 3.4.
wordings as (
    select distinct
        slugs.address,
        forms.has_folder,
        array_to_string(
            list_filter(
                regexp_split_to_array(strip_accents(spellings.words), '[-_ ]+'),
                lambda word: not list_contains(slugs.page_words, word)
            ),
            ' '
        ) as title
    from slugs
    cross join (values (false), (true)) as forms (has_folder)
    cross join lateral (
        select concat_ws('-', if(forms.has_folder, slugs.folder, null), slugs.slug) as plain
    ) as joined
    cross join unnest([
        joined.plain, regexp_replace(joined.plain, '\b(v?\d)-(\d)\b', '\1.\2', 'g')
    ]) as spellings (words)
),

titles as materialized (
    select
        title,
        cast(null as varchar) as brand_hint,
        row_number() over () as title_id
    from (select distinct wordings.title from wordings) as distinct_titles
),

parts as materialized (
    {{ read_titles('titles') }}
),

readings as materialized (
    select
        wordings.*,
        parts.* exclude (title_id),
        list_distinct(list(parts.model_year) over (partition by wordings.address)) as years
    from wordings
    inner join titles on wordings.title = titles.title
    inner join parts on titles.title_id = parts.title_id
),

rackets as (
    select
        rackets.*,
        list_distinct(flatten(list(listings.players))) as player_keys,
        list_distinct(flatten(list(listings.barcodes))) as barcodes,
        -- An address drops the "+", so the Kenta's address is also the Kenta+'s.
        trim(replace(' ' || rackets.model_key || ' ', ' + ', ' ')) as plain_key
    from (
        select
            racket_id,
            brand,
            model_key,
            model_year,
            is_ambiguous
        from {{ ref('rackets') }}
    ) as rackets
    inner join {{ ref('resolutions') }} as placed on rackets.racket_id = placed.racket_id
    inner join {{ ref('listing_parts') }} as listings on placed.listing_id = listings.listing_id
    group by all
),

keys as (
    select distinct
        rackets.*,
        unnest([rackets.model_key, rackets.plain_key]) as written_key
    from rackets
),

namesakes as (
    select
        readings.address,
        keys.racket_id,
        keys.is_ambiguous,
        keys.model_year,
        readings.years[1] as stated_year,
        coalesce(keys.model_year, 0) = coalesce(stated_year, 0) and len(readings.years) < 2
        and not {{ stated_and_disjoint('readings.players', 'keys.player_keys') }} as is_same
    from readings
    inner join keys on readings.model_key = keys.written_key
    where readings.kind = 'racket' and readings.title_fault is null
),

named as (
    select
        address,
        list(distinct racket_id) filter (is_same) as same_ids,
        list(racket_id order by not is_same, model_year desc, racket_id) as near_ids,
        bool_or(is_same and is_ambiguous) as is_ambiguous,
        bool_and(stated_year is null) and bool_or(model_year is not null) as lacks_year
    from namesakes
    group by address
),

read as (
    select
        address,
        bool_or(kind != 'racket') as is_other_product,
        min(model_year) as stated_year,
        arg_min(title, (brand is null, has_folder, title)) as title,
        arg_min(brand, has_folder) as brand,
        bool_or(not has_folder and brand is not null and name is null and model_year is null
            and len(players) + len(title_codes) = 0) as is_only_brand
    from readings
    group by address
),

codes as (
    select
        racket_id,
        model_year,
        unnest(barcodes) as barcode
    from rackets
),

coded as (
    select
        addresses.address,
        min(codes.racket_id) as racket_id,
        min(codes.model_year) as model_year
    from addresses
    inner join codes on lpad(addresses.barcode, 14, '0') = codes.barcode
    group by addresses.address
    having count(*) = 1
),

judged as (
    select
        read.address,
        read.title,
        read.brand,
        coalesce(coded.racket_id, named.same_ids[1]) as racket_id,
        [coded.racket_id] || coalesce(named.near_ids, []) as near_ids,
        -- Order matters: an address gets the first verdict that holds.
        case
            when read.is_other_product then 'other_product'
            when coded.model_year != read.stated_year then 'barcode_disagrees'
            when not list_contains(named.same_ids, coded.racket_id) then 'barcode_disagrees'
            when coded.racket_id is not null then 'racket'
            when read.is_only_brand then 'brand'
            when named.address is null then 'no_such_model'
            when named.lacks_year then 'no_year'
            when named.same_ids is null then 'other_year'
            when len(named.same_ids) > 1 or named.is_ambiguous then 'several'
            else 'racket'
        end as verdict
    from read
    left join named on read.address = named.address
    left join coded on read.address = coded.address
)

select
    address,
    verdict,
    title,
    brand,
    if(verdict = 'racket', racket_id, null) as racket_id,
    list_filter(near_ids, lambda racket: racket is not null) as near_ids
from judged
