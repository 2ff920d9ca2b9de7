"""Hold this machine's clock against the record, which has seen what time it was."""

from datetime import datetime, timedelta

from warehouse import clock
from warehouse.connections import Connection
from warehouse.errors import PadelScoutError
from warehouse.feed_runs import VOIDED_IDS
from warehouse.workspace import Workspace

# More than a correction, or a change of summer time, moves a clock.
_SLACK = timedelta(hours=3)


def require_sound_clock(workspace: Workspace) -> None:
    """A clock that went back would file today's prices as history, and publish that day's site."""
    with workspace.read() as connection:
        trouble = _clock_trouble(connection)
    if trouble:
        raise PadelScoutError(trouble)


def _clock_trouble(connection: Connection) -> str | None:
    latest, now = _latest_recorded(connection), clock.now()
    if not latest or latest - now <= _SLACK:
        return None
    return (
        f"This machine's clock says {now:%Y-%m-%d %H:%M} UTC, but the record has a run that was "
        f"recorded at {latest:%Y-%m-%d %H:%M} UTC. Nothing is landed or published meanwhile. Set "
        "the clock right. If it is right now and was ahead then, run "
        "`padelscout ingest --trust-clock` once, which voids the runs that it dated ahead."
    )


def runs_dated_ahead(connection: Connection) -> list[int]:
    """The runs in force that a clock which was ahead put in the future."""
    found = connection.execute(
        f"""select run_id from raw.runs
        where status != 'failed' and least(looked_at, recorded_at) > ?
            and run_id not in {VOIDED_IDS}
        order by run_id""",
        [clock.now() + _SLACK],
    ).fetchall()
    return [run_id for (run_id,) in found]


def _latest_recorded(connection: Connection) -> datetime | None:
    """A run that the clock dated has passed this check, or was trusted, so none before it counts.

    One dated by --at or by a file's name has not, and cannot vouch for the clock.
    """
    [(latest,)] = connection.execute(
        f"""select max(recorded_at) from raw.runs
        where run_id not in {VOIDED_IDS} and run_id >= (
            select coalesce(max(run_id), 0) from raw.runs
            where recorded_at between looked_at and looked_at + ?
        )""",
        [_SLACK],
    ).fetchall()
    return latest if isinstance(latest, datetime) else None
