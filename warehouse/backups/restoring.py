"""Bring a backup back, checking every byte on the way in."""

import errno
import hashlib
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import ValidationError

from warehouse._backup_writer import RESTORING
from warehouse._noted_write import noted_write
from warehouse._record.backups import ZIP_DAMAGE, backup_folder
from warehouse._record.errors import LostRecordError
from warehouse._record.manifest import MANIFEST, PREFIX, Manifest
from warehouse._record.tally import TALLY_FILE, count_record
from warehouse.backups.rotation import _DAILY_NAME
from warehouse.builds import last_build
from warehouse.connections import PATIENCE_SECONDS, Connection
from warehouse.daily_events import _add_event, last_daily_event
from warehouse.errors import PadelScoutError
from warehouse.migrations import MIGRATIONS
from warehouse.workspace import DATABASE_FILE, SETTINGS_FILE, Workspace


class _DamageError(Exception):
    pass


def restore_backup(file: Path, folder: Path) -> Manifest:
    """Only into an empty folder, where no stale .wal can be replayed over the backup.

    The staging folder goes last of all, so that a retry can tell a restore that was killed.
    """
    with _refusing_damage(file), zipfile.ZipFile(file) as archive:
        manifest = _read_manifest(archive, file)
    staging = folder.resolve() / RESTORING
    if not _is_in_place(manifest, staging):
        was_there = folder.exists()
        _require_room(manifest, folder)
        try:
            _clear(staging)
            _unpack(file, manifest, staging)
            # The settings go last: until then, no command takes the folder for a workspace.
            for path in sorted(staging.iterdir(), key=lambda path: path.name == SETTINGS_FILE):
                path.rename(folder / path.name)
        except BaseException:
            with suppress(OSError):
                _clear(staging)
                if not was_there:
                    folder.rmdir()
            raise
    Workspace.create(folder)
    shutil.rmtree(staging)
    return manifest


def shared_backup_folder(folder: Path) -> str | None:
    """The restored workspace's backup folder, if it lies outside and may be the original's too."""
    workspace, setting = Workspace(folder.resolve()), None
    # Unreadable settings are `daily`'s to report. A variable that is unset here may be set there.
    with suppress(PadelScoutError):
        setting = workspace.settings().backups.folder
        if setting and backup_folder(workspace, setting).resolve().is_relative_to(workspace.root):
            return None
    return setting


def _is_in_place(manifest: Manifest, staging: Path) -> bool:
    """Whether a restore of this backup was killed after its last rename."""
    workspace = Workspace(staging.parent)
    if not (staging.is_dir() and workspace.settings_file.exists()) or any(staging.iterdir()):
        return False
    with workspace.read() as connection:
        tally = count_record(connection)
    # The restore itself may have added a row to each of these.
    compared = manifest.row_counts.keys() & tally.keys() - {"raw.daily_events", "raw.migrations"}
    return all(tally[table] == manifest.row_counts[table] for table in compared)


def _require_room(manifest: Manifest, folder: Path) -> None:
    """The folder may hold only what a killed restore had moved into it."""
    found = {path.name for path in folder.iterdir()} if folder.exists() else set()
    names = (*manifest.files, *manifest.links, *manifest.folders, TALLY_FILE, RESTORING)
    left_over = {name.partition("/")[0] for name in names} - {SETTINGS_FILE}
    is_half_moved = (folder / RESTORING / SETTINGS_FILE).exists() and found <= left_over
    if found - {RESTORING} and not is_half_moved:
        raise PadelScoutError(
            f"{folder} is not empty, and a restore overwrites nothing. Name a new folder."
        )


def _clear(staging: Path) -> None:
    if not staging.exists():
        return
    # The reverse of a restore's order, so that a kill here also leaves what a retry knows.
    found = staging.parent.iterdir()
    for path in sorted(found, key=lambda path: (path == staging, path.name != SETTINGS_FILE)):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()


def _unpack(file: Path, manifest: Manifest, staging: Path) -> None:
    with _refusing_damage(file):
        staging.mkdir(parents=True)
        for name in manifest.folders:
            _inside(staging, name).mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(file) as archive:
            for name, digest in manifest.files.items():
                if _extract(archive, name, _inside(staging, name)) != digest:
                    raise _DamageError(f"{name} differs from what was backed up")
        for name, target in manifest.links.items():
            link = _inside(staging, name)
            _inside(staging, link.parent / target)
            link.symlink_to(target)
        # The advice for a lost record would name the staging folder, so it is dropped.
        with (
            suppress(LostRecordError),
            noted_write(staging / DATABASE_FILE, PATIENCE_SECONDS) as connection,
        ):
            if count_record(connection) != manifest.row_counts:
                raise _DamageError("the record's tables do not hold the rows that were counted")
            _end_daily_job(connection, file, manifest)
            return
        raise _DamageError("its warehouse cannot be read")


def _end_daily_job(connection: Connection, file: Path, manifest: Manifest) -> None:
    """The daily job backs up before it ends, so in its own backup it seems to have died."""
    job, build = last_daily_event(connection), last_build(connection)
    if not job or job.event != "started":
        return
    has_built = bool(build.at and build.at >= job.at)
    # An earlier release did not mark its daily backups, nor record a failure before it made one.
    if manifest.is_daily is None and has_built and build.state == "failed":
        _add_event(connection, "failed", "Its build failed.", manifest.made_at)
    elif manifest.is_daily or (
        manifest.is_daily is None
        and (_DAILY_NAME.fullmatch(file.name) or (has_built and build.state == "passed"))
    ):
        _add_event(connection, "passed", None, manifest.made_at)


@contextmanager
def _refusing_damage(file: Path) -> Iterator[None]:
    try:
        yield
    except (_DamageError, OSError, *ZIP_DAMAGE) as error:
        # A damaged offset makes zipfile seek before the file's start. Other errors are the disk's.
        if isinstance(error, OSError) and error.errno != errno.EINVAL:
            raise
        why = "its manifest cannot be read" if isinstance(error, ValidationError) else error
        raise PadelScoutError(
            f"{file} is damaged, or is not a PadelScout backup: {why}. Nothing was restored. "
            "Try an earlier backup."
        ) from None


def _read_manifest(archive: zipfile.ZipFile, file: Path) -> Manifest:
    if MANIFEST not in archive.namelist():
        raise _DamageError("it has no manifest")
    manifest = Manifest.model_validate_json(archive.read(MANIFEST))
    if manifest.format_version > len(MIGRATIONS):
        raise PadelScoutError(
            f"{file} has format {manifest.format_version}, and this release knows formats up to "
            f"{len(MIGRATIONS)}. Nothing was restored. Upgrade PadelScout to open it."
        )
    if DATABASE_FILE not in manifest.files:
        raise _DamageError("it has no warehouse")
    return manifest


def _extract(archive: zipfile.ZipFile, name: str, path: Path) -> str:
    member = archive.getinfo(PREFIX + name)
    path.touch(member.external_attr >> 16 & 0o777 | 0o600)
    digest = hashlib.sha256()
    with archive.open(member) as source, path.open("wb") as copy:
        while block := source.read(1 << 20):
            digest.update(block)
            copy.write(block)
    return digest.hexdigest()


def _inside(staging: Path, name: str | Path) -> Path:
    path = staging / name
    if not path.resolve().is_relative_to(staging):
        raise _DamageError(f"{name} lies outside the workspace")
    return path
