"""Tell the operator when trouble starts or ends, and not on the mornings in between."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from padelscout._log import step
from padelscout.daily.steps import Morning
from warehouse import clock
from warehouse._record.errors import LostRecordError
from warehouse.alarms import alarms
from warehouse.connections import append, rows
from warehouse.errors import PadelScoutError, explain_os_error
from warehouse.notifications import notify, ping
from warehouse.workspace import Workspace

_STANDING = """
select alarm_key, message from raw.alarm_notices
qualify notice_id = max(notice_id) over (partition by alarm_key) and event = 'started'
order by notice_id
"""


@contextmanager
def announcing_failure(workspace: Workspace) -> Iterator[None]:
    """For when the record itself is out of reach, and so cannot say what was told before."""
    try:
        yield
    except LostRecordError:
        # It ends the whole job, which announces it.
        raise
    except (PadelScoutError, OSError) as error:
        _announce(workspace, explain_os_error(error) if isinstance(error, OSError) else str(error))
        raise


def _announce(workspace: Workspace, message: str) -> None:
    with suppress(PadelScoutError):
        settings = workspace.settings()
        notify(settings.notify, f"{settings.site.name}: the daily job failed", message)


def tell_changes(morning: Morning) -> None:
    """A change is recorded only once a service took it, so an unsent one is tried again."""
    workspace = morning.workspace
    settings = workspace.settings()
    if not settings.notify.urls:
        return
    with announcing_failure(workspace), workspace.read() as connection:
        found = {alarm.key: alarm.message for alarm in alarms(workspace, connection)}
        told = {row["alarm_key"]: row["message"] for row in rows(connection, _STANDING)}
    headlines = [failure.partition("\n")[0] for failure in morning.failures]
    if untold := [headline for headline in headlines if headline != found.get("upload")]:
        # On a full disk the record cannot say so itself.
        found["daily"] = f"The last daily job failed: {untold[0]}"
    started = {key: message for key, message in found.items() if key not in told}
    ended = {key: message for key, message in told.items() if key not in found}
    if not (started or ended or morning._news):
        return

    title = "needs you" if started else "trouble has ended" if found else "all is well again"
    if morning._news and not started:
        title = "pages were withdrawn"
    lines = [f"New: {message}" for message in started.values()]
    lines += [f"Over: {message}" for message in ended.values()]
    lines += morning._news
    if lasting := len(found) - len(started):
        lines.append(f"Still open: {lasting}. `padelscout status` lists them.")
    with step(f"Sending the notification ({title})"):
        notify(settings.notify, f"{settings.site.name}: {title}", "\n".join(lines))
    changes = [
        {"alarm_key": key, "event": event, "message": message, "recorded_at": clock.now()}
        for event, messages in (("started", started), ("ended", ended))
        for key, message in messages.items()
    ]
    with workspace.write() as connection:
        [(last_id,)] = connection.execute("select count(*) from raw.alarm_notices").fetchall()
        numbered = [change | {"notice_id": n} for n, change in enumerate(changes, last_id + 1)]
        append(connection, "raw.alarm_notices", numbered)


def ping_switch(morning: Morning) -> None:
    settings = morning.workspace.settings().notify
    if settings.ping_url:
        with step("Pinging the dead man's switch"):
            ping(settings)
