"""The operator's folder: settings, the warehouse, and what is published from it."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from warehouse import connections
from warehouse._folder import DATABASE_FILE, SETTINGS_FILE, Folder
from warehouse._noted_write import noted_write
from warehouse._record.tally import count_record
from warehouse._record_checks import require_database, require_noted_rows
from warehouse.connections import PATIENCE_SECONDS, Connection
from warehouse.errors import PadelScoutError
from warehouse.migrations import migrate

__all__ = ["DATABASE_FILE", "SETTINGS_FILE", "Workspace"]

_STARTING_SETTINGS = Path(__file__).parent / "settings" / SETTINGS_FILE


@dataclass(frozen=True)
class Workspace(Folder):
    @classmethod
    def create(cls, folder: Path) -> "Workspace":
        """Keeps whatever the folder already holds, so it is safe to repeat."""
        workspace = cls(folder.resolve())
        migrate(workspace.database)
        for part in (workspace.promoted, workspace.public):
            part.mkdir(exist_ok=True)
        if not workspace.settings_file.exists():
            workspace.settings_file.write_bytes(_STARTING_SETTINGS.read_bytes())
        return workspace

    @classmethod
    def find(cls, folder: Path | None = None) -> "Workspace":
        """The workspace that `locate` names, brought to this release's format."""
        workspace = cls.locate(folder)
        migrate(workspace.database)
        return workspace

    @classmethod
    def locate(cls, folder: Path | None = None) -> "Workspace":
        """The given folder, else PADELSCOUT_WORKSPACE, else the current folder."""
        workspace = cls(Path(folder or os.environ.get("PADELSCOUT_WORKSPACE") or ".").resolve())
        if not workspace.settings_file.is_file():
            raise PadelScoutError(
                f"{workspace.root} is not a workspace: it has no {SETTINGS_FILE}. Make one with "
                "`padelscout init DIR`, or name one with --workspace or PADELSCOUT_WORKSPACE."
            )
        return workspace

    def read(self, *, patience: float = PATIENCE_SECONDS) -> AbstractContextManager[Connection]:
        require_database(self.database)
        return connections.read(self.database, patience=patience)

    @contextmanager
    def write(self, *, patience: float = PATIENCE_SECONDS) -> Iterator[Connection]:
        require_database(self.database)
        with noted_write(self.database, patience) as connection:
            require_noted_rows(self.database, count_record(connection))
            yield connection
