"""The public database: a copy of the `public` schema that no build can disturb."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pyarrow

from storefront.catalogue import _READ_INTO_OBJECTS
from storefront.catalogue._rows import public_tables
from storefront.release.documents import Analysis
from warehouse import connections
from warehouse.builds import last_build
from warehouse.connections import Connection
from warehouse.dbt import PROJECT

# Not public.duckdb: a file named after a schema makes the schema's name ambiguous.
DATABASE_FILE = "storefront.duckdb"
TABLES = _READ_INTO_OBJECTS
_VIEWS_AT_ONCE = 2


def _is_from_an_earlier_release(warehouse: Connection) -> bool:
    """Whether the last build lacks a table that this release's pages are made from."""
    models = (PROJECT / "models" / "public").rglob("public_*.sql")
    wanted = {model.stem.removeprefix("public_") for model in models}
    return last_build(warehouse).state == "passed" and not wanted <= set(public_tables(warehouse))


def copy_public_schema(warehouse: Connection, file: Path, releases: Mapping[str, Analysis]) -> None:
    def read(table: str) -> pyarrow.Table:
        return warehouse.cursor().sql(f"from public.{table}").to_arrow_table()

    tables = list(dict.fromkeys([*TABLES, *public_tables(warehouse)]))
    # Most are views, and DuckDB gives a small one a single core.
    with duckdb.connect(file) as copy, ThreadPoolExecutor(_VIEWS_AT_ONCE) as pool:
        copy.execute("create schema public")
        for table, rows in zip(tables, pool.map(read, tables), strict=True):
            copy.register("source", rows)
            copy.execute(f"create table public.{table} as from source")
        copy.execute(
            "create table public.analyses (release_id varchar, racket_id varchar, document json)"
        )
        shown = [
            {"release_id": key, "racket_id": found.racket_id, "document": found.model_dump_json()}
            for key, found in releases.items()
        ]
        connections.append(copy, "public.analyses", shown)
        # Closing would do this too, but would hide a full disk.
        copy.execute("checkpoint")
