"""The feeds' runs as the record has them now, for readers that cannot wait for a build."""

import re

from warehouse._project import PROJECT

VOIDED_IDS = """(
    select run_id from operator.run_voids group by run_id having arg_max(is_void, void_id)
)"""


def _staged() -> str:
    """The SQL of `stg_runs`, which alone states the runs' order, with no clock to hide any."""
    model = (PROJECT / "models" / "staging" / "stg_runs.sql").read_text(encoding="utf-8")
    model = re.sub(r"\{\{ source\('(\w+)', '(\w+)'\) \}\}", r"\1.\2", model)
    model = model.replace("{{ ref('stg_clock') }}", "(select timestamp 'infinity' as as_of)")
    return re.sub(r"\{\{ config\(.*\) \}\}", "", model)


RUNS = f"""(
    select runs.*, observed_at, (observed_at, runs.looked_at, run_id) as place, is_void, is_good
    from raw.runs as runs inner join ({_staged()}) as staged using (run_id)
)"""
