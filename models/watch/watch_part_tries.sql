{{ config(alias='part_tries') }}

with run as (
    {{ this_watch() }}
),

-- An earlier release recorded a part twice in a run if two inputs spelt its address differently.
parts as (
    select * from {{ source('research', 'watch_parts') }}
    qualify row_number() over (partition by run_id, part_key order by status != 'read', input) = 1
),

tries as (
    select
        parts.*,
        runs.started_at as read_at,
        -- A part is compared with its last good read, as a failed read tells us nothing.
        parts.status = 'read' and parts.cause = 'fresh_start' is true as is_fresh_start,
        if(is_fresh_start, null, max(if(parts.status = 'read', parts.run_id, null)) over earlier)
            as last_good_run_id,
        if(is_fresh_start, null, max(if(parts.status = 'read', runs.started_at, null)) over earlier)
            as last_good_at,
        first_value(parts.run_id) over life as first_run_id,
        first_value(parts.index_key) over life as first_index_key
    from parts
    inner join {{ source('research', 'watch_runs') }} as runs on parts.run_id = runs.run_id
    window
        life as (partition by parts.part_key order by parts.run_id),
        earlier as (
            partition by parts.part_key order by parts.run_id
            rows between unbounded preceding and 1 preceding
        )
)

select
    tries.* exclude (first_run_id, first_index_key, last_good_run_id, is_fresh_start),
    tries.last_good_run_id is null as is_first_read,
    -- A site that starts a new file each month has not hidden that month's first pages: such a
    -- file is compared with the last read of the index that did not list it yet. If that index is
    -- new too, the one above it stands in.
    coalesce(tries.last_good_run_id, indexes.last_good_run_id, top_indexes.last_good_run_id)
        as compared_run_id,
    coalesce(tries.last_good_at, indexes.last_good_at, top_indexes.last_good_at) as compared_at,
    tries.redated_count >= run.burst_size
    and tries.read_at >= run.started_at - to_days(run.max_wait_days) as is_mass_redating
from tries
cross join run
left join tries as indexes
    on tries.first_index_key = indexes.part_key and tries.first_run_id = indexes.run_id
left join tries as top_indexes
    on indexes.first_index_key = top_indexes.part_key and indexes.first_run_id = top_indexes.run_id
