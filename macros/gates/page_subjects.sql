{#
Each row of `observed`, with the racket that the page is about, the rung that says so, and the names
on it that may mean the run's racket. `registered` holds `registered_urls` of the pages.
#}
{% macro page_subjects(observed, registered) -%}
    {%- set rungs = "['operator', 'listing', 'address', 'code', 'heading', 'release']" -%}
    with answers as (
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
        from {{ observed }} as observed
        inner join {{ ref('page_rackets') }} as fits on observed.reading_id = fits.reading_id
        inner join {{ registered }} as registered
            on coalesce(observed.final_url, observed.url) = registered.url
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
        from {{ observed }} as observed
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
        * exclude (fit, best, is_list, is_tied, is_open),
        case
            when subject_id = racket_id then 'yes'
            when is_open and not (is_list or fit.is_under_another_name) then 'unsettled'
            else 'no'
        end as is_subject,
        case
            when is_tied and is_list then fit.fitting_names
            when is_tied then list_concat(fit.fitting_names, fit.headline_names)
            when fit.is_branded and fit.is_about is null then fit.sure_names
        end as own_names,
        case
            when is_subject = 'unsettled' then fit.fitting_names || fit.headline_names
            when is_open and is_list then fit.fitting_names
        end as open_names
    from tied
{%- endmacro %}
