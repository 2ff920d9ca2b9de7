"""What needs a person in the morning watch."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from warehouse.connections import Connection, rows
from warehouse.settings import Settings

_LAST_RUN = """
select started_at, alarms, has_judge_failed, unjudged_because
from research.watch_runs inner join research.watch_ends using (run_id)
order by run_id desc
limit 1
"""


def watch_troubles(
    settings: Settings, connection: Connection, now: datetime
) -> Iterator[tuple[str, str]]:
    """Each alarm's key and message. With no input set, nobody expects the watch to run."""
    if not settings.watch.inputs:
        return
    if not (found := rows(connection, _LAST_RUN)):
        yield "watch", "The watch has never run. Run and schedule `padelscout watch`."
        return
    [last] = found
    if now - last["started_at"] > timedelta(hours=settings.daily.max_silent_hours):
        when = f"{last['started_at']:%Y-%m-%d %H:%M} UTC"
        mend = "Run `padelscout watch`, and check its schedule."
        yield "watch", f"The watch has not finished a run since {when}. {mend}"
    elif last["has_judge_failed"]:
        yield "watch", f"The watch's changes went unjudged. {last['unjudged_because']}"
    for alarm in last["alarms"]:
        if alarm["input"] in settings.watch.inputs:
            yield (
                f"watch input {alarm['input']}",
                f"Watch input {alarm['input']}: {alarm['message']}",
            )
