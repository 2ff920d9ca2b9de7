"""Find a workspace's backups, and see what they hold without unpacking them."""

import os
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from warehouse._folder import Folder
from warehouse._record.manifest import MANIFEST, Manifest, is_backup
from warehouse._record.tally import Tally, rows_lacking
from warehouse.errors import PadelScoutError
from warehouse.settings.environment import expand

# The ways in which zipfile meets a damaged archive.
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError)
_LAST_BY_HAND = "last_backup"


def backup_folder(workspace: Folder, setting: str) -> Path:
    return workspace.root / Path(expand(setting)).expanduser()


def remember_backup(workspace: Folder, file: Path) -> None:
    """A backup made by hand may lie anywhere."""
    with suppress(OSError):
        (workspace.cache / _LAST_BY_HAND).write_bytes(os.fsencode(file.resolve()))


def newest_backup(workspace: Folder) -> tuple[Path, Manifest] | None:
    folders = [workspace.root, workspace.root / "backups"]
    with suppress(PadelScoutError, OSError):
        if setting := workspace.settings().backups.folder:
            folders.append(backup_folder(workspace, setting))
    files = {file for folder in folders for file in folder.glob("*.zip")}
    with suppress(OSError):
        files.add(Path(os.fsdecode((workspace.cache / _LAST_BY_HAND).read_bytes())))
    found = [(file.resolve(), manifest) for file in files if (manifest := _manifest_of(file))]
    return max(found, key=lambda backup: backup[1].made_at, default=None)


def holds_more(file: Path, tally: Tally) -> bool:
    """Whether the file is a backup with rows that a record of this tally lacks."""
    manifest = _manifest_of(file)
    return bool(manifest and rows_lacking(tally, manifest.row_counts))


def _manifest_of(file: Path) -> Manifest | None:
    with suppress(OSError, *ZIP_DAMAGE):
        if is_backup(file):
            with zipfile.ZipFile(file) as archive:
                return Manifest.model_validate_json(archive.read(MANIFEST))
    return None
