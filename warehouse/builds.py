"""Whether the derived schemas can be believed."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from warehouse.connections import Connection
from warehouse.errors import PadelScoutError

_TROUBLE = {
    "never": "Nothing has been built yet.",
    "started": "The last build did not finish, so tables may be a mixture of old and new.",
    "failed": "The last build failed, so tables may be a mixture of old and new.",
    "partial": "The last build covered only some models, so tables may be a mixture.",
}


@dataclass(frozen=True)
class LastBuild:
    state: Literal["never", "started", "failed", "partial", "passed"]
    at: datetime | None

    @property
    def trouble(self) -> str | None:
        if self.state == "passed":
            return None
        return f"{_TROUBLE[self.state]} Run `padelscout build`."


def last_build(connection: Connection) -> LastBuild:
    latest = connection.execute(
        "select event, recorded_at from raw.build_events order by event_id desc limit 1"
    ).fetchall()
    return LastBuild(*latest[0]) if latest else LastBuild("never", None)


def require_passed_build(connection: Connection) -> None:
    if trouble := last_build(connection).trouble:
        raise PadelScoutError(trouble)


def require_build(connection: Connection) -> None:
    """Whoever builds a few models by hand means to, so that will do."""
    if last_build(connection).state != "partial":
        require_passed_build(connection)
