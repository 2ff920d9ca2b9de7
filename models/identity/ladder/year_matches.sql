-- May a title with no year be the racket of this year? Only what was known by then counts, so
-- that next season's models unseat nothing.
with listings as (
    select * from {{ ref('coded_listings') }}
),

holders as (
    select * from {{ ref('name_holders') }}
),

namesakes as (
    {{ holders_of_name('listings', 'holders') }}
),

second_generations as (
    select distinct
        retailer,
        line,
        defining_words,
        first_day,
        first_seen_at,
        last_seen_at
    from listings
    where generations = ['2']
),

-- A shop that sells `Flow` beside `Flow 2` means the first generation by it.
first_generations as (
    select
        plain.listing_id,
        min(numbered.first_day) as since_day
    from listings as plain
    inner join second_generations as numbered
        on plain.line = numbered.line and plain.defining_words = numbered.defining_words
    where plain.generations = [] and {{ listed_together('plain', 'numbered') }}
    group by plain.listing_id
),

-- A shop that gives a line's other models a year may have left it off an older one.
dated_lines as (
    select
        retailer,
        brand,
        line,
        min(first_day) as since_day
    from listings
    where model_year is not null and not is_edition
    group by all
),

pairs as (
    select
        listings.listing_id,
        holders.listing_id as holder_id,
        listings.is_trusted,
        listings.retailer,
        listings.first_run_id,
        lower(holders.brand) as brand,
        coalesce(listings.model_year, holders.model_year) as model_year,
        greatest(listings.first_day, holders.first_day) as by_day,
        (arrivals.season > coalesce(listings.model_year, holders.model_year)) is true
            as may_be_next_season,
        -- The two were equal undated names before anything gave the holder a year.
        (by_day < holders.year_day) is true as was_undated,
        unnest(
            ['name ' || listings.model_key]
            || list_transform(
                {{ words_not_in(
                    'listings.line_words',
                    'if(dated_lines.since_day <= by_day, [dated_lines.line], [])'
                ) }},
                lambda word: 'line ' || word
            )
            || if(
                listings.generations != []
                or (listings.model_year is null and first_generations.since_day <= by_day),
                [{{ generation_mark('listings') }}], []
            )
        ) as mark
    from namesakes
    inner join listings on namesakes.listing_id = listings.listing_id
    inner join holders on namesakes.holder_id = holders.listing_id
    left join {{ ref('season_arrivals') }} as arrivals
        on
            if(listings.model_year is null, listings.listing_id, holders.listing_id)
            = arrivals.listing_id
    left join first_generations on listings.listing_id = first_generations.listing_id
    left join dated_lines
        on
            if(listings.model_year is null, listings.retailer, holders.retailer)
            = dated_lines.retailer
            and holders.brand = dated_lines.brand
            and holders.line = dated_lines.line
    where (listings.model_year is null) != (holders.model_year is null)
),

marks as (
    select
        pairs.listing_id,
        pairs.holder_id,
        split_part(pairs.mark, ' ', 1) as mark_kind,
        bool_or(pairs.may_be_next_season) as may_be_next_season,
        bool_or(pairs.was_undated) as was_undated,
        count(*) filter (where witnesses.model_year != pairs.model_year) > 0 as has_other_year,
        count(witnesses.mark) filter (where witnesses.model_year is null) > 0 as has_other_season,
        -- One listing alone shows nothing: a line's earlier seasons may be gone from the shops.
        bool_or(witnesses.is_confirmed) as is_confirmed
    from pairs
    left join {{ ref('season_witnesses') }} as witnesses
        on
            pairs.brand = witnesses.brand
            and pairs.mark = witnesses.mark
            and case
                when witnesses.is_trusted then pairs.by_day >= witnesses.since_day
                when pairs.is_trusted then false
                when pairs.retailer = witnesses.untrusted_source
                    then pairs.by_day >= witnesses.since_day
                -- A feed that may not create cannot undo an earlier match, whatever its date.
                else pairs.first_run_id > witnesses.since_run_id
            end
    group by pairs.listing_id, pairs.holder_id, pairs.mark
),

judged as (
    select
        listing_id,
        holder_id,
        bool_or(mark_kind = 'name' and has_other_year) as has_several_years,
        bool_or(mark_kind = 'name' and has_other_season) as has_both_forms,
        bool_or(may_be_next_season) as may_be_next_season,
        min(mark_kind) filter (
            where not has_other_year and not has_other_season
            and (
                mark_kind = 'generation'
                or (mark_kind = 'line' and is_confirmed)
                or (mark_kind = 'name' and was_undated)
            )
        ) as one_season
    from marks
    group by listing_id, holder_id
)

select
    listing_id,
    holder_id,
    case
        when has_several_years then 'several_years'
        when has_both_forms then 'both_forms_sold'
        when one_season is null then 'year_unstated'
        when may_be_next_season then 'may_be_next_season'
    end as objection,
    if(objection is null, one_season, null) as one_season
from judged
