"""Brief connections to the warehouse.

DuckDB admits one writing process, and even an idle reader blocks it. So nothing holds a
connection across a download, a model call or a wait for a person.

Never open, copy or hash the database file in a process that has a connection: closing any handle
on the file drops DuckDB's lock, and a second writer then loses commits.

Fetch a result to its end: after `fetchone`, DuckDB refuses relations on the same connection.
"""

import os
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
import psutil
from duckdb import DuckDBPyConnection as Connection
from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

from warehouse._appending import append
from warehouse._record.advice import damaged
from warehouse._record.errors import damage_in, loss_behind, says_held
from warehouse.errors import PadelScoutError, WarehouseBusyError

__all__ = [
    "PATIENCE_SECONDS",
    "Connection",
    "append",
    "has_rows",
    "next_id",
    "read",
    "rows",
    "write",
]

PATIENCE_SECONDS = 120.0

_DISK_ERRORS = (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException)

# One process cannot hold a reading and a writing connection to one file, so its threads take turns.
_turn = threading.RLock()


@contextmanager
def read(database: Path, *, patience: float = PATIENCE_SECONDS) -> Iterator[Connection]:
    with _connect(database, read_only=True, patience=patience) as connection:
        yield connection


@contextmanager
def write(database: Path, *, patience: float = PATIENCE_SECONDS) -> Iterator[Connection]:
    """One transaction: all of the block is committed, or none of it."""
    with _connect(database, read_only=False, patience=patience) as connection:
        connection.begin()
        yield connection
        connection.commit()


def rows(
    connection: Connection, query: str, parameters: Sequence[object] | Mapping[str, object] = ()
) -> list[dict[str, Any]]:
    result = connection.execute(query, parameters)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def has_rows(connection: Connection, table: str) -> bool:
    """Planning a view of the gates takes up to seconds even over nothing, so readers ask first."""
    return bool(connection.execute(f"select 1 from {table} limit 1").fetchall())


def next_id(connection: Connection, table: str, key: str) -> int:
    [(last,)] = connection.execute(f"select max({key}) from {table}").fetchall()
    return int(last or 0) + 1


@contextmanager
def _connect(database: Path, *, read_only: bool, patience: float) -> Iterator[Connection]:
    if not _turn.acquire(timeout=patience):
        raise WarehouseBusyError("The warehouse is busy with another request. Try again shortly.")
    try:
        connection = _wait_for(database, read_only=read_only, patience=patience)
        try:
            # Views use the reader's zone, and a plain SET would miss .cursor().
            connection.execute("set global TimeZone = 'UTC'")
            yield connection
        except Exception as error:
            # Arrow, Polars and our own callers pass DuckDB's words on in errors of their own.
            if (damage := damage_in(str(error))) and not loss_behind(error):
                raise damaged(database, damage) from None
            if not isinstance(error, _DISK_ERRORS):
                raise
            raise PadelScoutError(
                f"{database} could not be {'read' if read_only else 'written'}. Check that its "
                "disk has room, and try again. What was recorded before is safe; never delete a "
                f".wal file.\n{error}"
            ) from None
        finally:
            connection.close()
    finally:
        _turn.release()


def _wait_for(database: Path, *, read_only: bool, patience: float) -> Connection:
    _require_usable_path(database)
    retrying = Retrying(
        retry=retry_if_exception_type(WarehouseBusyError),
        stop=stop_after_delay(patience),
        wait=wait_fixed(0.1),
        reraise=True,
    )
    return retrying(_open, database, read_only=read_only)


def _open(database: Path, *, read_only: bool) -> Connection:
    try:
        return duckdb.connect(database, read_only=read_only)
    except duckdb.Error as error:
        if damage := damage_in(str(error)):
            raise damaged(database, damage) from None
        if not says_held(str(error)):
            raise PadelScoutError(
                f"{database} could not be opened: {error}\nCheck the disk and the file's "
                "permissions. If the file is damaged, run `padelscout restore` on a backup."
            ) from None
        raise WarehouseBusyError(
            f"The warehouse is held by {_holder(str(error))}. "
            "Wait for it to finish, or close it, and try again."
        ) from None


def _require_usable_path(database: Path) -> None:
    """DuckDB takes a backslash for a slash, and puts the .wal before a question mark."""
    path = database.resolve()
    if os.name != "nt" and (found := re.search(r"[\\?\udc80-\udcff]", str(path))):
        what = {"\\": "a backslash", "?": "a question mark"}.get(
            found[0], "bytes that are not UTF-8"
        )
        shown = os.fsencode(path).decode(errors="replace")
        raise PadelScoutError(
            f"DuckDB cannot use {shown}, as its path has {what}. "
            "Rename that folder, or name another."
        )


def _holder(message: str) -> str:
    if not (match := re.search(r"PID (\d+)", message)):
        return "another program"
    with suppress(psutil.Error):
        # The first words name the program; later ones may be a URL with a key in it.
        words = psutil.Process(int(match[1])).cmdline()[:4]
        program = " ".join(Path(word).name for word in words if "://" not in word)
        return f"`{program[:80]}` (process {match[1]})"
    return f"process {match[1]}"
