"""The feeds' runs as the record has them now, for readers that cannot wait for a build.

`stg_runs` is the same rule as of the last build. A test holds the two to the same answer.
"""

VOIDED_IDS = """(
    select run_id from operator.run_voids group by run_id having arg_max(is_void, void_id)
)"""

RUNS = f"""(
    select *, status != 'failed' and not is_void as is_good
    from (
        select
            *,
            least(feed_dated_at, looked_at) as observed_at,
            (observed_at, looked_at, run_id) as place,
            (run_id in {VOIDED_IDS} or sightings_run_id in {VOIDED_IDS}) is true as is_void
        from raw.runs
    )
)"""
