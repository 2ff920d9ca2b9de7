"""A write after which the record's row counts are noted beside the warehouse."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from warehouse import connections
from warehouse._record.tally import count_record, note_tally
from warehouse.connections import Connection


@contextmanager
def noted_write(database: Path, patience: float) -> Iterator[Connection]:
    """As `connections.write`, and the tally is noted once the commit stands."""
    with connections.write(database, patience=patience) as connection:
        yield connection
        tally = count_record(connection)
        connection.commit()
        note_tally(database.parent, tally)
        # `connections.write` ends with a commit of its own.
        connection.begin()
