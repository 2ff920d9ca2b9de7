"""The workspace's format. Folder NNNN holds the SQL that takes it from NNNN - 1 to NNNN."""

from pathlib import Path

from warehouse import clock, connections
from warehouse._backup_writer import write_backup
from warehouse._folder import Folder
from warehouse._noted_write import noted_write
from warehouse._record.version import format_version
from warehouse._record_checks import require_no_earlier_record, require_whole_record
from warehouse.errors import PadelScoutError

__all__ = ["MIGRATIONS", "format_version", "migrate"]

MIGRATIONS = sorted(Path(__file__).parent.glob("[0-9][0-9][0-9][0-9]"))


def migrate(database: Path, *, patience: float = connections.PATIENCE_SECONDS) -> None:
    """Bring the record to this release's format, making it if there has never been one."""
    _open_record(database, patience=patience, is_thorough=False)


def _open_record(
    database: Path, *, is_thorough: bool, patience: float = connections.PATIENCE_SECONDS
) -> None:
    """A thorough opening looks for damage however large the record is."""
    if not database.exists():
        require_no_earlier_record(database)
    else:
        # Read-only, so that a workspace from a newer release is refused untouched.
        with connections.read(database, patience=patience) as connection:
            version = format_version(connection)
            if version > len(MIGRATIONS):
                raise PadelScoutError(
                    f"{database} has format {version}, and this release knows formats up to "
                    f"{len(MIGRATIONS)}. Nothing was changed. Upgrade PadelScout to open it."
                )
            require_whole_record(database, connection, is_thorough=is_thorough)
        if version == len(MIGRATIONS):
            return
        if version:
            _back_up(database, version)
    _apply_migrations(database, patience)


def _apply_migrations(database: Path, patience: float) -> None:
    database.parent.mkdir(parents=True, exist_ok=True)
    with noted_write(database, patience) as connection:
        for folder in MIGRATIONS[format_version(connection) :]:
            for script in sorted(folder.glob("*.sql")):
                connection.execute(script.read_text(encoding="utf-8"))
            applied = {"version": int(folder.name), "applied_at": clock.now()}
            connections.append(connection, "raw.migrations", [applied])


def _back_up(database: Path, version: int) -> None:
    workspace = Folder(database.resolve().parent)
    name = f"before-upgrade-format-{version}-{clock.now():%Y%m%dT%H%M%S}.zip"
    write_backup(workspace, workspace.root / "backups" / name)
