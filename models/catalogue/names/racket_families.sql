with rackets as (
    select
        rackets.racket_id,
        rackets.model_year,
        rackets.is_ambiguous,
        -- A plus, or two numbers, cannot be put in order, and so stay a part of the series' name.
        if(len(leaders.generations) = 1, try_cast(leaders.generations[1] as double), null)
            as generation,
        if(
            leaders.brand is null,
            rackets.racket_id,
            array_to_string(list_filter(
                string_split(rackets.model_key, ' '),
                lambda word: generation is null or word != leaders.generations[1]
            ), ' ')
        ) as series_key,
        coalesce(lower(leaders.brand) || '|' || rackets.line, series_key) as family_key
    from {{ ref('rackets') }} as rackets
    inner join {{ ref('racket_members') }} as leaders
        on rackets.racket_id = leaders.racket_id and leaders.standing = 1
),

-- Namesakes share a step, so that pairs of steps stay few however many rackets there are.
dated_steps as (
    select
        family_key,
        series_key,
        generation,
        model_year,
        min(racket_id) as racket_id,
        count(*) as racket_count,
        bool_or(is_ambiguous) as is_ambiguous
    from rackets
    where generation is not null or model_year is not null
    group by family_key, series_key, generation, model_year
),

-- An old generation that is sold again after a newer one has no one place among the others.
steps as (
    select * from dated_steps
    qualify (model_year > min(model_year) filter (where generation is not null) over (
        partition by family_key, series_key order by generation nulls last
        groups between 1 following and unbounded following
    )) is not true
),

-- A racket is older if its generation or its year is lower, and neither is higher.
ordered as (
    select
        older.racket_id as older_id,
        newer.racket_id as newer_id,
        older.racket_count as older_count,
        newer.racket_count as newer_count,
        older.is_ambiguous or newer.is_ambiguous as is_ambiguous,
        older.series_count
    from (
        select
            *,
            sum(racket_count) over (partition by family_key, series_key) as series_count
        from steps
    ) as older
    inner join steps as newer
        on older.family_key = newer.family_key and older.series_key = newer.series_key
    where
        (older.generation < newer.generation or older.model_year < newer.model_year)
        and (older.generation > newer.generation) is not true
        and (older.model_year > newer.model_year) is not true
),

counted as (
    select
        racket_id,
        sum(before_count) as before_count,
        sum(after_count) as after_count
    from (
        select
            unnest([newer_id, older_id]) as racket_id,
            unnest([older_count, 0]) as before_count,
            unnest([0, newer_count]) as after_count
        from ordered
    ) as sides
    group by racket_id
),

-- Two follow each other for certain when all the others lie before the one or after the other.
links as (
    select
        ordered.older_id,
        ordered.newer_id
    from ordered
    inner join counted as older on ordered.older_id = older.racket_id
    inner join counted as newer on ordered.newer_id = newer.racket_id
    where
        not ordered.is_ambiguous
        and older.before_count + newer.after_count + 2 = ordered.series_count
),

-- Generations and years that disagree can leave a racket two neighbours on one side.
sole_links as (
    select * from links
    qualify count(*) over (partition by older_id) = 1 and count(*) over (partition by newer_id) = 1
)

select
    rackets.racket_id,
    'f' || left(md5(rackets.family_key), 12) as family_id,
    's' || left(md5(rackets.family_key || '|' || rackets.series_key), 12) as series_id,
    rackets.generation,
    earlier.older_id as previous_racket_id,
    later.newer_id as next_racket_id
from rackets
left join sole_links as earlier on rackets.racket_id = earlier.newer_id
left join sole_links as later on rackets.racket_id = later.older_id
