with listings as (
    select * from {{ ref('coded_listings') }}
    where verdict is null
),

-- A racket that appears later can be a listing's first match, but never replaces a match.
open_matches as (
    select
        matches.*,
        matches.holder_first_day <= listings.first_day as was_known
    from {{ ref('name_matches') }} as matches
    inner join listings on matches.listing_id = listings.listing_id
    where matches.ruled_out_by is null
    qualify was_known or matches.holder_first_day = min(matches.holder_first_day) over (
            partition by matches.listing_id, matches.likeness
        )
),

choices as (
    select
        listing_id,
        likeness,
        min(holder_id) as holder_id,
        bool_or(was_known) as was_known,
        bool_or(holder_id = listing_id) as is_holder,
        coalesce(min(doubt), if(count(*) > 1, 'several_rackets', null)) as doubt
    from open_matches
    group by listing_id, likeness
),

vetoes as (
    select
        listing_id,
        arg_min(ruled_out_by, ruled_out_by != 'not_the_same') as veto
    from {{ ref('name_matches') }}
    where likeness != 'near_name' and ruled_out_by in ('not_the_same', 'barcodes_differ')
    group by listing_id
),

typos as (
    select distinct unknown.listing_id
    from (
        select
            listing_id,
            brand,
            unnest(unknown_words) as word
        from listings
    ) as unknown
    inner join {{ ref('vocabulary') }} as known on unknown.brand = known.brand
    where
        known.role = 'model' and len(unknown.word) >= 5
        and damerau_levenshtein(unknown.word, known.phrase) <= if(len(unknown.word) >= 8, 2, 1)
),

judged as (
    select
        listings.listing_id,
        listings.is_trusted and listings.has_published_page is true as has_published_page,
        -- A trusted title that states its year needs no undated namesake.
        other_year.holder_id is not null and if(
            listings.model_year is null,
            other_year.was_known or other_year.doubt is null or same_name.holder_id is null,
            same_name.holder_id is null and not listings.is_trusted
        ) as hangs_on_year,
        case
            when listings.code_refusal is not null then listings.code_refusal
            when listings.title_fault is not null then listings.title_fault
            when odd_barcodes.listing_id is not null and vetoes.veto = 'barcodes_differ'
                then vetoes.veto
            -- Where the years are known, they explain an undated name's two barcodes.
            when
                contests.objection = 'several_rackets'
                and hangs_on_year and other_year.doubt = 'several_years'
                then other_year.doubt
            when
                contests.objection is not null
                and (hangs_on_year or same_name.is_holder is not true)
                then contests.objection
            when filed.listing_id is not null and (hangs_on_year or not same_name.is_holder)
                then 'filed_as_variant'
            when hangs_on_year then other_year.doubt
            when not same_name.is_holder then same_name.doubt
            when listings.brand is null then 'unknown_brand'
            when near_name.was_known then near_name.doubt
            when not listings.is_trusted
                then coalesce(
                        vetoes.veto, if(listings.may_create, 'no_racket_sign', 'may_not_create')
                    )
            when typos.listing_id is not null then 'possible_typo'
        end as refusal,
        case
            when refusal is not null then null
            when hangs_on_year then other_year.holder_id
            when not same_name.is_holder then same_name.holder_id
        end as holder_id
    from listings
    left join choices as same_name
        on listings.listing_id = same_name.listing_id and same_name.likeness = 'same_name'
    left join choices as other_year
        on listings.listing_id = other_year.listing_id and other_year.likeness = 'other_year'
    left join choices as near_name
        on listings.listing_id = near_name.listing_id and near_name.likeness = 'near_name'
    left join {{ ref('name_contests') }} as contests on listings.listing_id = contests.listing_id
    left join {{ ref('filed_variants') }} as filed on listings.listing_id = filed.listing_id
    left join vetoes on listings.listing_id = vetoes.listing_id
    left join {{ ref('odd_barcodes') }} as odd_barcodes
        on listings.listing_id = odd_barcodes.listing_id
    left join typos on listings.listing_id = typos.listing_id
),

-- An undated namesake must not lead a listing to a racket that is ruled out for it.
followed as (
    select
        judged.listing_id,
        if(beyond.ruled_out_by is null, judged.holder_id, null) as holder_id,
        coalesce(judged.refusal, beyond.ruled_out_by) as refusal,
        -- A doubt that arises later takes no published page away, whether it falls on the page's
        -- founder or on the listing that the founder follows.
        judged.has_published_page
        and coalesce(judged.refusal, beyond.ruled_out_by, holder.refusal, next_holder.refusal)
        != 'not_the_same' as is_kept
    from judged
    left join judged as holder on judged.holder_id = holder.listing_id
    left join judged as next_holder on holder.holder_id = next_holder.listing_id
    left join {{ ref('name_matches') }} as beyond
        on
            judged.listing_id = beyond.listing_id
            and holder.holder_id = beyond.holder_id
            and beyond.ruled_out_by in ('not_the_same', 'barcodes_differ')
)

select
    listing_id,
    holder_id,
    if(is_kept, null, refusal) as refusal,
    is_kept is true or coalesce(holder_id, refusal) is null as creates
from followed
