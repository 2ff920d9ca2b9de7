"""Everything that needs a person. `status`, the desk and notifications all show this one list."""

import json
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

import duckdb

from warehouse import clock
from warehouse._clock_check import _clock_trouble
from warehouse._currency import require_built_currency, require_recorded_currency
from warehouse._owed_upload import THE_UPLOAD, upload_trouble
from warehouse._own_models import own_models_trouble
from warehouse.builds import last_build
from warehouse.connections import Connection, has_rows
from warehouse.daily_events import last_daily_event
from warehouse.errors import PadelScoutError
from warehouse.feed_states import FeedState, feed_states
from warehouse.watch_troubles import watch_troubles
from warehouse.workspace import Workspace


@dataclass(frozen=True)
class Alarm:
    # The same for as long as the trouble lasts, so that it is announced once.
    key: str
    message: str


def unfinished_build(connection: Connection, now: datetime) -> Iterator[Alarm]:
    build = last_build(connection)
    # No build could follow an upgrade that a wrong clock put in the future.
    [(upgraded_at,)] = connection.execute(
        "select max(applied_at) from raw.migrations where applied_at <= ?", [now]
    ).fetchall()
    if build.trouble:
        yield Alarm("build", build.trouble)
    elif build.at and upgraded_at and build.at < upgraded_at:
        yield Alarm("build", "Nothing has been built since the upgrade. Run `padelscout build`.")


def stalled_research(connection: Connection, now: datetime) -> Iterator[Alarm]:
    if not has_rows(connection, "research.run_ends where outcome = 'failed'"):
        return
    waiting = connection.execute(
        "select racket_id, racket_title, failed_runs, reason from eligibility.queue "
        "where state = 'waiting' order by rank"
    )
    for racket_id, title, failed_runs, reason in waiting.fetchall():
        yield Alarm(
            f"research {racket_id}",
            f"Research on {title} failed {failed_runs} times, and waits for you. {reason}\n"
            "Mend that, and run `padelscout research --retry`.",
        )


def withdrawn_research(
    connection: Connection, now: datetime, promoted: Collection[str] = ()
) -> Iterator[Alarm]:
    """Lasts until the racket's pointer moves, or other research is promoted in its place."""
    found = connection.execute(
        """
        with active as (
            select racket_id, release_id, recorded_at
            from research.pointers inner join research.activations using (activation_id)
            qualify activation_id = max(activation_id) over (partition by racket_id)
        )

        select gone.release_id, document ->> 'racket_name', reason
        from research.withdrawals as gone
        inner join active using (racket_id)
        inner join research.releases on active.release_id = releases.release_id
        where gone.release_id = active.release_id
            or (list_contains(?::varchar[], gone.release_id) and active.recorded_at < withdrawn_at)
        order by all
        """,
        [list(promoted)],
    )
    for release_id, name, reason in found.fetchall():
        yield Alarm(
            f"withdrawn {release_id}",
            f"The research on {name} was withdrawn from the site. {reason}\n"
            "On the desk's Releases page, activate and promote what still holds, or clear it.",
        )


def _promoted_ids(workspace: Workspace, connection: Connection) -> list[str]:
    """Read only when something was withdrawn. A damaged file stops `publish`, which says so."""
    if has_rows(connection, "research.withdrawals"):
        with suppress(OSError, ValueError, KeyError, TypeError):
            return list(json.loads((workspace.promoted / "analyses.json").read_bytes())["releases"])
    return []


def stale_demand(connection: Connection, now: datetime) -> Iterator[Alarm]:
    """With no file at all, demand is simply unknown, and each score says so."""
    [(dated_at, viewed_rackets, max_days)] = connection.execute(
        "select max(dated_at), count(views), "
        "(select value from eligibility.weights where name = 'max_demand_days') "
        "from eligibility.demand"
    ).fetchall()
    mend = "Export them again, and run `padelscout eligibility demand FILE`."
    if dated_at and not viewed_rackets:
        yield Alarm("demand", f"The page views name no racket's page on this site. {mend}")
    elif dated_at and now - dated_at > timedelta(days=max_days):
        yield Alarm("demand", f"Research is ranked by page views from {dated_at:%Y-%m-%d}. {mend}")


# A check judges age against `now`, the real clock, as no build may have run for days.
CHECKS: list[Callable[[Connection, datetime], Iterator[Alarm]]] = [
    unfinished_build,
    stalled_research,
    stale_demand,
]


def alarms(
    workspace: Workspace, connection: Connection, feeds: list[FeedState] | None = None
) -> list[Alarm]:
    now = clock.now()
    job = list(_daily_job(workspace, connection, now))
    refusals = list(_refusals(workspace, connection))
    # A daily job that failed on one of them has said it already.
    found = [new for new in refusals if not any(new.message in old.message for old in job)] + job
    if trouble := upload_trouble(workspace):
        found.append(Alarm("upload", trouble))
    found += [
        Alarm(f"feed {feed.retailer}", f"{feed.name}: {feed.trouble}")
        for feed in feeds or feed_states(workspace, connection)
        if feed.trouble
    ]
    found += _unfed_catalogue(workspace)
    if trouble := own_models_trouble(workspace):
        found.append(Alarm("own models", trouble))
    found += [Alarm(*trouble) for trouble in watch_troubles(workspace.settings(), connection, now)]
    is_blind = False
    for check in CHECKS:
        try:
            found += check(connection, now)
        except (duckdb.CatalogException, duckdb.BinderException):
            is_blind = True
    found += withdrawn_research(connection, now, _promoted_ids(workspace, connection))
    if is_blind and not any(alarm.key == "build" for alarm in found):
        message = "Some tables are missing or from another release. Run `padelscout build`."
        found.append(Alarm("build", message))
    if not refusals and not any(alarm.key == "build" for alarm in found):
        found += _build_in_another_currency(workspace, connection)
    return found


def _refusals(workspace: Workspace, connection: Connection) -> Iterator[Alarm]:
    """What makes `ingest`, `build` and `publish` refuse to work."""
    if trouble := _clock_trouble(connection):
        yield Alarm("clock", trouble)
    try:
        require_recorded_currency(connection, workspace.settings().currency)
    except PadelScoutError as error:
        yield Alarm("currency", str(error))


def _build_in_another_currency(workspace: Workspace, connection: Connection) -> Iterator[Alarm]:
    try:
        # Tables that are missing have an alarm of their own.
        with suppress(duckdb.CatalogException, duckdb.BinderException):
            require_built_currency(connection, workspace.settings().currency)
    except PadelScoutError as error:
        yield Alarm("build", str(error))


def _unfed_catalogue(workspace: Workspace) -> Iterator[Alarm]:
    feeds = workspace.settings().feeds.values()
    if not feeds:
        yield Alarm("no feeds", "There are no feeds. Add one to padelscout.toml.")
    elif not any(feed.may_create for feed in feeds):
        yield Alarm(
            "no trusted feed",
            "No feed may create rackets, so offers have none to join. In padelscout.toml, set "
            "may_create = true for the shops whose titles you trust.",
        )


def _daily_job(workspace: Workspace, connection: Connection, now: datetime) -> Iterator[Alarm]:
    last = last_daily_event(connection)
    limit = timedelta(hours=workspace.settings().daily.max_silent_hours)
    if last is None:
        yield Alarm("daily", "The daily job has never run. Run and schedule `padelscout daily`.")
        return
    when = f"{last.at:%Y-%m-%d %H:%M} UTC"
    if now - last.at > limit:
        yield Alarm(
            "daily",
            f"The daily job has not run since {when}. Run `padelscout daily`, and check its "
            "schedule.",
        )
    elif last.event == "started" and not workspace.is_running("daily"):
        yield Alarm(
            "daily", f"The daily job that began at {when} did not finish. Run `padelscout daily`."
        )
    elif (ended := last_daily_event(connection, only_ended=True)) and ended.event == "failed":
        # An upload has an alarm of its own, which ends as soon as one succeeds.
        is_about_upload = (ended.message or "").startswith(THE_UPLOAD)
        if not is_about_upload:
            yield Alarm("daily", f"The last daily job failed: {ended.message}")
