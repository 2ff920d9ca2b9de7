"""How many rows each table of the record holds, and a note of that beside the warehouse.

Rows are only ever added, so a table with fewer rows than it once had belongs to another file.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

TALLY_FILE = ".record.json"

Tally = Mapping[str, int]


def count_record(connection: Connection) -> dict[str, int]:
    tables = connection.execute(
        "select schema_name, table_name from duckdb_tables() "
        "where database_name = current_database() "
        "and schema_name in ('raw', 'operator', 'research') order by all"
    ).fetchall()
    if not tables:
        return {}
    # DuckDB plans a union far more quickly than as many scalar subqueries.
    counts = " union all ".join(
        f'select {position}, count(*) from "{schema}"."{table}"'
        for position, (schema, table) in enumerate(tables)
    )
    found = sorted(connection.execute(counts).fetchall())
    return {".".join(tables[position]): count for position, count in found}


def rows_lacking(now: Tally, before: Tally) -> int:
    """A migration may retire a table, so one that is gone counts only if all are."""
    if not now:
        return sum(count for table, count in before.items() if table != "raw.migrations")
    return sum(max(0, count - now[table]) for table, count in before.items() if table in now)


def read_tally(root: Path) -> Tally | None:
    """None in a workspace that only an earlier release has used."""
    try:
        noted = json.loads((root / TALLY_FILE).read_bytes())
        return {table: int(count) for table, count in noted.items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return None


def note_tally(root: Path, tally: Tally) -> None:
    """Call it with the warehouse open, so that no other process commits meanwhile."""
    if tally == read_tally(root):
        return
    draft = root / f"{TALLY_FILE}.unfinished"
    # A note that lags refuses nothing, so a full or read-only disk is not this function's trouble.
    with suppress(OSError):
        draft.write_text(json.dumps(tally, indent=1), encoding="utf-8")
        draft.replace(root / TALLY_FILE)
