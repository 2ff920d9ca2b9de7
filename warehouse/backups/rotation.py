"""The daily job's backups: one a day, and only the newest few."""

from pathlib import Path

from warehouse import clock
from warehouse.backups.manifest import is_backup
from warehouse.backups.writing import UNFINISHED, write_backup
from warehouse.settings.environment import expand
from warehouse.workspace import Workspace

_PATTERN = "padelscout-????-??-??.zip"


def backup_folder(workspace: Workspace, setting: str) -> Path:
    return workspace.root / Path(expand(setting)).expanduser()


def keep_backup(workspace: Workspace, folder_setting: str, keep: int) -> Path:
    """Old backups go only once the new one is whole, and other files are never touched."""
    folder = backup_folder(workspace, folder_setting)
    target = folder / f"padelscout-{clock.now():%Y-%m-%d}.zip"
    write_backup(workspace, target)
    others = [path for path in folder.glob(_PATTERN) if path != target and is_backup(path)]
    for old in [
        *sorted(others, reverse=True)[keep - 1 :],
        *folder.glob(f".{_PATTERN}{UNFINISHED}"),
    ]:
        old.unlink()
    return target
