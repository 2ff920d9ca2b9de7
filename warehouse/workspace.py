"""The operator's folder: settings, the warehouse, and what is published from it."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from warehouse import connections
from warehouse._record.tally import count_record, noted_write
from warehouse.connections import PATIENCE_SECONDS, Connection
from warehouse.errors import PadelScoutError, WarehouseBusyError
from warehouse.migrations import migrate
from warehouse.settings import Settings, read_settings

SETTINGS_FILE = "padelscout.toml"
DATABASE_FILE = "warehouse.duckdb"
_STARTING_SETTINGS = Path(__file__).parent / "settings" / SETTINGS_FILE


@dataclass(frozen=True)
class Workspace:
    root: Path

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

    @property
    def settings_file(self) -> Path:
        return self.root / SETTINGS_FILE

    @property
    def database(self) -> Path:
        return self.root / DATABASE_FILE

    @property
    def promoted(self) -> Path:
        return self.root / "promoted"

    @property
    def public(self) -> Path:
        return self.root / "public"

    @property
    def cache(self) -> Path:
        """dbt's target and logs, locks and scratch files. Safe to delete while nothing runs."""
        return self.root / ".cache"

    def settings(self) -> Settings:
        return read_settings(self.settings_file)

    def read(self, *, patience: float = PATIENCE_SECONDS) -> AbstractContextManager[Connection]:
        self._require_database()
        return connections.read(self.database, patience=patience)

    @contextmanager
    def write(self, *, patience: float = PATIENCE_SECONDS) -> Iterator[Connection]:
        from warehouse._record.checks import require_noted_rows

        self._require_database()
        with noted_write(self.database, patience) as connection:
            require_noted_rows(self.database, count_record(connection))
            yield connection

    def _require_database(self) -> None:
        """The desk runs for hours, and the file may go or change after it was first opened."""
        from warehouse._record.checks import require_no_earlier_record

        if not self.database.exists():
            require_no_earlier_record(self.database)

    @contextmanager
    def lock(self, job: str, *, patience: float = 0) -> Iterator[None]:
        """Admit one `job` at a time. The system frees the lock when its holder dies."""
        self.cache.mkdir(exist_ok=True)
        try:
            held = FileLock(self.cache / f"{job}.lock").acquire(timeout=patience)
        except Timeout:
            raise WarehouseBusyError(
                f"Another `{job}` is running in {self.root}. Let it finish, and try again."
            ) from None
        with held:
            yield

    def is_running(self, job: str) -> bool:
        """It takes the lock for an instant, so a job that is asked about needs some patience."""
        try:
            with self.lock(job):
                return False
        except WarehouseBusyError:
            return True
