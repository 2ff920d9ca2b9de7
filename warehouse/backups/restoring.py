"""Bring a backup back, checking every byte on the way in."""

import errno
import hashlib
import shutil
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from warehouse import connections
from warehouse.backups.manifest import MANIFEST, PREFIX, Manifest, count_record
from warehouse.backups.rotation import backup_folder
from warehouse.errors import PadelScoutError
from warehouse.migrations import MIGRATIONS
from warehouse.workspace import DATABASE_FILE, SETTINGS_FILE, Workspace

_STAGING = ".restoring"
# The ways in which zipfile meets a damaged archive.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError)


class _DamageError(Exception):
    pass


def restore_backup(file: Path, folder: Path) -> Manifest:
    """Only into an empty folder, where no stale .wal can be replayed over the backup."""
    if folder.exists() and any(path.name != _STAGING for path in folder.iterdir()):
        raise PadelScoutError(
            f"{folder} is not empty, and a restore overwrites nothing. Name a new folder."
        )
    was_there = folder.exists()
    staging = folder.resolve() / _STAGING
    shutil.rmtree(staging, ignore_errors=True)
    try:
        manifest = _unpack(file, staging)
        # The settings go last: until they are there, no command takes the folder for a workspace.
        for path in sorted(staging.iterdir(), key=lambda path: path.name == SETTINGS_FILE):
            path.rename(folder / path.name)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        if not was_there and folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()
    Workspace.create(folder)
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


def _unpack(file: Path, staging: Path) -> Manifest:
    try:
        with zipfile.ZipFile(file) as archive:
            manifest = _read_manifest(archive, file)
            staging.mkdir(parents=True)
            for name in manifest.folders:
                _inside(staging, name).mkdir(parents=True, exist_ok=True)
            for name, digest in manifest.files.items():
                if _extract(archive, name, _inside(staging, name)) != digest:
                    raise _DamageError(f"{name} differs from what was backed up")
        for name, target in manifest.links.items():
            link = _inside(staging, name)
            _inside(staging, link.parent / target)
            link.symlink_to(target)
        with connections.read(staging / DATABASE_FILE) as connection:
            if count_record(connection) != manifest.row_counts:
                raise _DamageError("the record's tables do not hold the rows that were counted")
    except (_DamageError, OSError, *_DAMAGE) as error:
        # A damaged offset makes zipfile seek before the file's start. Other errors are the disk's.
        if isinstance(error, OSError) and error.errno != errno.EINVAL:
            raise
        why = "its manifest cannot be read" if isinstance(error, ValidationError) else error
        raise PadelScoutError(
            f"{file} is damaged, or is not a PadelScout backup: {why}. Nothing was restored. "
            "Try an earlier backup."
        ) from None
    return manifest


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
