"""Tell a damaged file from a full disk or a held one. DuckDB does so only in its wording."""

import re

from warehouse.errors import PadelScoutError

_DAMAGE = re.compile(
    r"Corrupt (database file|WAL)|Failure while replaying WAL|not a valid DuckDB database file"
    r"|Could not read enough bytes from file \"[^\n]*\.duckdb(\.wal)?\""
    r"|Could not read from file \"[^\n]*\.duckdb(\.wal)?\": Input/output error"
    r"|Corrupted [\w ]+ segment|Serialization Error: Failed to deserialize"
)
# The last two are Windows's. A file system that has no locks also fails to "set lock".
_HELD = re.compile(
    r"Could not set lock on file(?!.*(not supported|not implemented|No locks available))"
    r"|being used by another process|File is already open in",
    re.DOTALL,
)


class LostRecordError(PadelScoutError):
    """The warehouse does not hold the whole record. Only a backup can bring that back."""


def damage_in(message: str) -> str | None:
    """DuckDB's own words for the damage, without whatever was wrapped around them."""
    found = _DAMAGE.search(message)
    return message[found.start() :].splitlines()[0].rstrip(".!") if found else None


def says_held(message: str) -> bool:
    return bool(_HELD.search(message))


def loss_behind(error: BaseException | None) -> LostRecordError | None:
    """Code that meets a failed write may reword it as its own, and name the wrong mend."""
    if error is None or isinstance(error, LostRecordError):
        return error
    return loss_behind(error.__context__)
