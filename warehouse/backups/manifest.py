"""What a backup says that it holds."""

import os
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from warehouse.connections import Connection

MANIFEST = "manifest.json"
# The workspace's files lie under this folder of the zip, where none can clash with the manifest.
PREFIX = "workspace/"
# A zip ends with its comment, so the last bytes tell a finished backup from any other file.
MARK = b"PadelScout backup"


class Manifest(BaseModel):
    format_version: int
    made_at: datetime
    row_counts: dict[str, int]
    # By path in the workspace: each file's SHA-256, and each link's target.
    files: dict[str, str] = {}
    links: dict[str, str] = {}
    folders: list[str] = []


def count_record(connection: Connection) -> dict[str, int]:
    tables = connection.execute(
        "select schema_name, table_name from duckdb_tables() "
        "where database_name = current_database() "
        "and schema_name in ('raw', 'operator', 'research') order by all"
    ).fetchall()
    return {
        f"{schema}.{table}": connection.execute(
            f'select count(*) from "{schema}"."{table}"'
        ).fetchall()[0][0]
        for schema, table in tables
    }


def is_backup(path: Path) -> bool:
    if not path.is_file() or path.stat().st_size < len(MARK):
        return False
    with path.open("rb") as file:
        file.seek(-len(MARK), os.SEEK_END)
        return file.read() == MARK
