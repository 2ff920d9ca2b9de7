{% set rungs = "['operator', 'listing', 'address', 'code', 'heading', 'release']" %}

with observed as materialized (
    select
        observations.*,
        runs.racket_id,
        runs.brand,
        runs.lapse,
        frozen.retailer,
        case
            when frozen.retailer is not null then 'feed'
            when observations.kind = 'owned' then 'owned'
            else 'web'
        end as lane,
        {{ reading_id('observations') }} as reading_id
    from {{ source('research', 'observations') }} as observations
    inner join {{ ref('evidence_runs') }} as runs on observations.run_id = runs.run_id
    left join {{ source('research', 'frozen_listings') }} as frozen
        on observations.observation_id = frozen.observation_id
    where observations.kind != 'search'
),

publishers as materialized (
    select * from {{ ref('publishers') }}
),

urls as (
    select distinct unnest([url, final_url, canonical_url]) as url from observed
),

registered as materialized (
    {{ registered_urls('urls', 'publishers') }}
),

makers as (
    select distinct
        family,
        lower(unnest(brands)) as brand
    from publishers
    where role = 'maker'
),

family_voices as (
    select
        family,
        min(voice) as voice
    from {{ ref('shared_voices') }}
    cross join unnest(families) as listed (family)  -- noqa: AL05
    group by family
),

answers as (
    select
        said.url,
        said.title,
        coalesce(redirects.racket_id, said.racket_id) as racket_id,
        arg_max(said.is_about, said.subject_id) as is_about
    from ({{ in_force('page_subjects') }}) as said
    left join {{ ref('racket_redirects') }} as redirects on said.racket_id = redirects.old_racket_id
    group by all
),

-- Each racket that a name on the page could mean, with the highest rung that ties the page to it.
candidates as (
    select
        observed.observation_id,
        fits.*,
        fits.racket_id = observed.racket_id as is_run_racket,
        answers.is_about,
        fits.has_brand or list_contains(
            list_transform(registered.brands, lambda brand: lower(brand)), lower(observed.brand)
        ) is true as is_branded,
        case
            when answers.is_about is not null then if(answers.is_about, 'operator', null)
            when fits.is_under_another_name then null
            when list_contains(fits.addresses, registered.address) then 'address'
            when fits.has_code then 'code'
            when fits.is_headline and is_branded then 'heading'
        end as rung
    from observed
    inner join {{ ref('page_rackets') }} as fits on observed.reading_id = fits.reading_id
    inner join registered on coalesce(observed.final_url, observed.url) = registered.url
    left join answers
        on
            observed.final_url = answers.url
            and observed.title = answers.title
            and fits.racket_id = answers.racket_id
),

ladder as (
    select
        observation_id,
        min(list_position({{ rungs }}, rung)) as best_rung,
        list((list_position({{ rungs }}, rung), racket_id)) as placed,
        any_value(struct_pack(
            is_about, is_branded, is_under_another_name, sure_names, fitting_names, headline_names
        )) filter (where is_run_racket) as fit
    from candidates
    group by observation_id
),

climbed as (
    select
        observed.*,
        ladder.fit,
        readings.is_list,
        readings.addresses_a_model,
        observed.lane = 'owned' or readings.reading_id is not null as is_read_by_reader,
        list_filter(ladder.placed, lambda pair: pair[1] = ladder.best_rung) as best,
        case
            when observed.lane = 'feed' then 'listing'
            -- Two rackets on one rung are a question, and a list has no one subject.
            when len(best) = 1 and not readings.is_list then {{ rungs }}[ladder.best_rung]
            when released.racket_id is not null and ladder.fit.is_about is null then 'release'
        end as rung
    from observed
    left join ladder on observed.observation_id = ladder.observation_id
    left join {{ ref('page_readings') }} as readings on observed.reading_id = readings.reading_id
    left join {{ source('research', 'released_pages') }} as released
        on observed.observation_id = released.observation_id
),

tied as (
    select
        *,
        case
            when rung in ('listing', 'release') then racket_id
            when rung is not null then best[1][2]
        end as subject_id,
        subject_id = racket_id or fit.is_about as is_tied,
        rung is null and fit is not null and fit.is_about is null as is_open
    from climbed
)

select
    tied.observation_id,
    tied.run_id,
    tied.racket_id,
    coalesce(tied.lapse, if(feeds.trust_specifications is false, 'feed_not_trusted', null))
        as lapse,
    tied.lane,
    tied.url,
    tied.final_url,
    nullif(reached.host, '') as host,
    tied.status,
    tied.detail,
    tied.title,
    tied.language,
    tied.page_date,
    tied.seen_at,
    tied.text_hash,
    tied.reading_id,
    tied.is_read_by_reader,
    tied.addresses_a_model,
    tied.rung,
    tied.subject_id,
    case
        when tied.subject_id = tied.racket_id then 'yes'
        when tied.is_open and not (tied.is_list or tied.fit.is_under_another_name) then 'unsettled'
        else 'no'
    end as is_subject,
    case
        when tied.is_tied and tied.is_list then tied.fit.fitting_names
        when tied.is_tied then list_concat(tied.fit.fitting_names, tied.fit.headline_names)
        when tied.fit.is_branded and tied.fit.is_about is null then tied.fit.sure_names
    end as own_names,
    case
        when is_subject = 'unsettled' then tied.fit.fitting_names || tied.fit.headline_names
        when tied.is_open and tied.is_list then tied.fit.fitting_names
    end as open_names,
    if(tied.lane = 'owned', 'The catalogue', coalesce(reached.publisher, feeds.retailer_name))
        as publisher,
    case tied.lane
        when 'owned' then 'catalogue'
        when 'feed'
            then coalesce(
                    family_voices.voice, shop_voices.voice, reached.family,
                    nullif(reached.host, ''), tied.retailer
                )
        else if(reached.family is null, null, coalesce(family_voices.voice, reached.family))
    end as family,
    -- Its links may all be a network's, so it could be any of the shops whose pages are quoted.
    tied.lane = 'feed' and reached.family is null as is_unplaced_feed,
    case
        when tied.lane = 'owned' then 'catalogue'
        when reached.role = 'maker'
            and lower(tied.brand) not in list_transform(reached.brands, lambda b: lower(b))
            then if(tied.lane = 'feed', 'shop', 'other')
        when tied.lane = 'feed' and coalesce(reached.role, '') not in ('maker', 'other') then 'shop'
        -- Nobody is independent of a brand that their own family makes.
        when reached.role in ('tester', 'reviewer') and makers.family is not null then 'shop'
        else coalesce(reached.role, 'other')
    end as registry_role,
    coalesce(cited.family, cited.host) != coalesce(reached.family, reached.host) as is_redirected,
    coalesce(canonical.family != reached.family, false) as credits_another_publisher
from tied
inner join registered as cited on tied.url = cited.url
inner join registered as reached on coalesce(tied.final_url, tied.url) = reached.url
left join registered as canonical on tied.canonical_url = canonical.url
left join makers on reached.family = makers.family and lower(tied.brand) = makers.brand
left join {{ ref('stg_feeds') }} as feeds on tied.retailer = feeds.retailer
left join {{ ref('shared_voices') }} as shop_voices on feeds.shop_id = shop_voices.shop_id
left join family_voices on coalesce(reached.family, reached.host) = family_voices.family
