"""The one way to add rows to the record. A test fails for an `insert` anywhere else."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection as Connection

if TYPE_CHECKING:
    import pyarrow


def append(
    connection: Connection,
    table: str,
    records: "Sequence[Mapping[str, object]] | pyarrow.Table | str",
    parameters: Sequence[object] | Mapping[str, object] = (),
) -> None:
    """Add rows, an Arrow table, or the result of a query with its `parameters`, to `table`.

    Columns are matched by name, so a migration may add one without breaking any writer. A name
    that the table lacks is an error.
    """
    if isinstance(records, str):
        connection.execute(f"insert into {table} by name {records}", parameters)
    elif len(records):
        # Arrow is far quicker than executemany.
        connection.register("appended", _as_arrow(records))
        append(connection, table, "from appended")
        connection.unregister("appended")


def _as_arrow(records: "Sequence[Mapping[str, object]] | pyarrow.Table") -> "pyarrow.Table":
    # Imported late, so that a command that only reads starts sooner.
    import pyarrow

    if isinstance(records, pyarrow.Table):
        return records
    # `Table.from_pylist` would drop a column that the first row lacks.
    names = dict.fromkeys(name for record in records for name in record)
    return pyarrow.table({name: [record.get(name) for record in records] for name in names})
