"""Rows of the `public` schema, with text that a page can print."""

import re
from collections.abc import Sequence
from typing import Any

from warehouse.connections import Connection, rows

# A condition that keeps the rackets of the parameter `only`, or all if that is null.
ONLY = "($only is null or racket_id in (select unnest(cast($only as varchar[]))))"
# HTML frowns on these characters, and XML forbids them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def public_tables(connection: Connection) -> list[str]:
    query = "select table_name from information_schema.tables where table_schema = 'public'"
    return sorted(table for (table,) in connection.execute(query).fetchall())


def select(
    connection: Connection, table: str, order: str, only: Sequence[str] | None
) -> list[dict[str, Any]]:
    query = f"select * from public.{table} where {ONLY} order by {order}"
    return [printable(row) for row in rows(connection, query, {"only": only})]


def printable(row: dict[str, Any]) -> dict[str, Any]:
    # `isprintable` passes most cells far sooner than the pattern would.
    return row | {
        name: _UNPRINTABLE.sub(" ", cell)
        for name, cell in row.items()
        if isinstance(cell, str) and not cell.isprintable()
    }
