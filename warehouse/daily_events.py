"""When the daily job ran, and how it ended."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from warehouse import clock
from warehouse.connections import Connection, append, next_id
from warehouse.workspace import Workspace

Event = Literal["started", "passed", "failed"]


@dataclass(frozen=True)
class DailyEvent:
    event: Event
    message: str | None
    at: datetime


def record_daily_event(workspace: Workspace, event: Event, message: str | None = None) -> None:
    with workspace.write() as connection:
        _add_event(connection, event, message, clock.now())


def _add_event(connection: Connection, event: Event, message: str | None, at: datetime) -> None:
    event_id = next_id(connection, "raw.daily_events", "event_id")
    row = {"event_id": event_id, "event": event, "message": message, "recorded_at": at}
    append(connection, "raw.daily_events", [row])


def last_daily_event(connection: Connection, *, only_ended: bool = False) -> DailyEvent | None:
    latest = connection.execute(
        "select event, message, recorded_at from raw.daily_events "
        "where event != 'started' or not ? order by event_id desc limit 1",
        [only_ended],
    ).fetchall()
    return DailyEvent(*latest[0]) if latest else None
