"""Keep a fault in one page or one input from stopping the morning."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import duckdb

from warehouse.connections import Connection
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace

# These stop a run. Any other error is put down to the page or the input in hand.
WAREHOUSE_ERRORS = (PadelScoutError, duckdb.CatalogException, duckdb.BinderException)

Key = TypeVar("Key")
Value = TypeVar("Value")


def write_each(
    workspace: Workspace,
    items: Mapping[Key, Value],
    write: Callable[[Connection, Mapping[Key, Value]], None],
) -> dict[Key, Exception]:
    """All at once, or else by halves. Returns the error of each item that cannot be written."""
    if not items:
        return {}
    try:
        with workspace.write() as connection:
            write(connection, items)
    except WAREHOUSE_ERRORS:
        raise
    except Exception as error:
        if len(items) == 1:
            return dict.fromkeys(items, error)
        pairs, half = list(items.items()), len(items) // 2
        errors = write_each(workspace, dict(pairs[:half]), write)
        return errors | write_each(workspace, dict(pairs[half:]), write)
    return {}
