"""The feeds' runs as the record has them now, for readers that cannot wait for a build."""

from warehouse._rules import macro_sql, model_sql

# Each constant is a subquery, to stand after `from`, `join` or `in`.
VOIDED_IDS = f"({macro_sql('voided_runs')})"
JUDGED_RUNS = f"({macro_sql('judged_runs')})"

_EVERY_RUN = model_sql("stg_runs", stg_clock="(select timestamp 'infinity' as as_of)")
RUNS = f"""(
    select runs.*, observed_at, (observed_at, runs.looked_at, run_id) as place, is_void, is_good
    from raw.runs as runs inner join {_EVERY_RUN} as staged using (run_id)
)"""
