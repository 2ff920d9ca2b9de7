"""The guides of a public database: its table `public.guides`, which the pages are made from."""

from pathlib import Path

import duckdb
import pyarrow

from storefront._guides.promoted import read_lists, standing_guides
from warehouse import connections
from warehouse.connections import Connection
from warehouse.workspace import Workspace


def copy_guides(workspace: Workspace, warehouse: Connection, database: Path) -> list[str]:
    """Adds the promoted guides, with the last build's lists. Returns notes for the operator."""
    filters, notes = standing_guides(workspace, warehouse)
    if filters:
        with duckdb.connect(database) as copy:
            copy.register("lists", read_lists(warehouse, filters))
            copy.execute("create table public.guides as from lists")
            # Closing would do this too, but would hide a full disk.
            copy.execute("checkpoint")
    return notes


def read_shown(database: Path) -> pyarrow.Table | None:
    """None for a site with no guide."""
    if not database.exists():
        return None
    with connections.read(database) as connection:
        try:
            return connection.sql("from public.guides").to_arrow_table()
        except duckdb.CatalogException:
            return None


def shown_guides(database: Path) -> set[str]:
    """Their filters."""
    shown = read_shown(database)
    return set(shown["filter"].to_pylist()) if shown else set()


def taken_down_since(workspace: Workspace, database: Path) -> list[str]:
    """The guides of an earlier site that are no longer promoted."""
    if not (shown := shown_guides(database)):
        return []
    with workspace.read() as connection:
        standing, _ = standing_guides(workspace, connection)
    return sorted(shown - set(standing))
