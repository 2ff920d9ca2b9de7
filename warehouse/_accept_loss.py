"""Go on from whatever is left of a lost record, as `init --accept-loss` asks."""

from contextlib import suppress
from pathlib import Path

from warehouse import clock, connections
from warehouse._record.errors import LostRecordError
from warehouse._record.tally import count_record, note_tally
from warehouse._record_checks import read_every_block, wal_of
from warehouse.migrations import _apply_migrations
from warehouse.workspace import Workspace


def accept_loss(workspace: Workspace) -> list[Path]:
    """Takes what is there for the record. Returns the unreadable files, which it sets aside."""
    if workspace.database.exists():
        with suppress(LostRecordError), workspace.read() as connection:
            tally = count_record(connection)
            read_every_block(connection, tally)
            if tally:
                note_tally(workspace.root, tally)
                return []
    stamp = f"lost-{clock.now():%Y%m%dT%H%M%S}"
    aside = [
        file.rename(file.with_name(f"{stamp}-{file.name}"))
        for file in (workspace.database, wal_of(workspace))
        if file.exists()
    ]
    _apply_migrations(workspace.database, connections.PATIENCE_SECONDS)
    return aside
