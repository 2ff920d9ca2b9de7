"""Refuse a warehouse that does not hold the whole record."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

import duckdb

from warehouse import connections
from warehouse._folder import Folder
from warehouse._record.advice import lost
from warehouse._record.backups import newest_backup
from warehouse._record.tally import Tally, count_record, note_tally, read_tally, rows_lacking
from warehouse.builds import last_build
from warehouse.connections import Connection
from warehouse.errors import PadelScoutError
from warehouse.wording import counted

# So many rows are read in about a tenth of a second, which any command can spare.
_QUICK_ROWS = 2_000_000
_PUBLIC_DATABASE = "storefront.duckdb"


def require_database(database: Path) -> None:
    """The desk runs for hours, and the file may go or change after it was first opened."""
    if not database.exists():
        require_no_earlier_record(database)


def require_no_earlier_record(database: Path, how: str = "is missing") -> None:
    """Before a new record is made."""
    if sign := _sign_of_a_record(Folder(database.parent)):
        raise lost(database, f"{how}, but this workspace had a record: {sign}")


def require_whole_record(database: Path, connection: Connection, *, is_thorough: bool) -> None:
    tally = count_record(connection)
    if not tally:
        require_no_earlier_record(database, "is empty")
        return
    require_noted_rows(database, tally)
    if read_tally(database.parent) is None:
        _require_published_record(Folder(database.parent), connection, tally)
    if is_thorough or sum(tally.values()) <= _QUICK_ROWS:
        read_every_block(connection, tally)
    note_tally(database.parent, tally)


def require_noted_rows(database: Path, tally: Tally) -> None:
    if lacking := rows_lacking(tally, read_tally(database.parent) or {}):
        raise lost(database, f"lacks {counted(lacking, 'row')} that this workspace had recorded")


def read_every_block(connection: Connection, tally: Tally) -> None:
    """DuckDB tests a block's checksum only when it reads the block."""
    for table in filter(tally.get, tally):
        name = '"' + table.replace(".", '"."', 1) + '"'
        connection.execute(f"select max(hash(columns(*))) from {name}").fetchall()


def _sign_of_a_record(workspace: Folder) -> str | None:
    noted = read_tally(workspace.root)
    if noted and (count := rows_lacking({}, noted)):
        return f"it held {counted(count, 'row')}"
    if (workspace.public / _PUBLIC_DATABASE).exists() or (workspace.public / "site").exists():
        return "it has published a site"
    if any(workspace.promoted.glob("*.json")):
        return "it has promoted research"
    if (backup := newest_backup(workspace)) and rows_lacking({}, backup[1].row_counts):
        return "it has a backup"
    if wal_of(workspace).exists():
        return f"{wal_of(workspace).name} is still there"
    # Earlier releases kept no tally. Their `init` made both folders, and an ingest left its lock.
    was_used = workspace.public.is_dir() and workspace.promoted.is_dir()
    if noted is None and (was_used or (workspace.cache / "ingest.lock").exists()):
        return "an earlier release has used it"
    return None


def _require_published_record(workspace: Folder, connection: Connection, tally: Tally) -> None:
    """With no tally, the site and the backups show whether this is the file that made them."""
    as_of, has_pages = _edition(workspace)
    if has_pages and not tally.get("raw.published_pages"):
        raise lost(workspace.database, "is not the file that the site was published from")
    # A copy restored on purpose has the site of its own day, whatever backups came after it.
    if has_pages and as_of <= (last_build(connection).at or datetime.min):
        return
    backup = newest_backup(workspace)
    if backup and (lacking := rows_lacking(tally, backup[1].row_counts)):
        raise lost(workspace.database, f"lacks {counted(lacking, 'row')} that a backup holds")


def _edition(workspace: Folder) -> tuple[datetime, bool]:
    """The published site's time, and whether it has any racket."""
    with (
        suppress(PadelScoutError, duckdb.Error),
        connections.read(workspace.public / _PUBLIC_DATABASE) as site,
    ):
        query = "select as_of, exists (from public.rackets) from public.edition"
        for as_of, has_pages in site.execute(query).fetchall():
            return as_of, has_pages
    return datetime.min, False


def wal_of(workspace: Folder) -> Path:
    return workspace.database.with_name(f"{workspace.database.name}.wal")
