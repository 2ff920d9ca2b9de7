"""Where a workspace keeps its files. This opens no database, so checks and backups can use it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from warehouse.errors import WarehouseBusyError
from warehouse.settings import Settings, read_settings

SETTINGS_FILE = "padelscout.toml"
DATABASE_FILE = "warehouse.duckdb"


@dataclass(frozen=True)
class Folder:
    root: Path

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
