"""The daily job's backups: one a day, and only the newest few."""

import itertools
import re
from pathlib import Path

from warehouse import clock
from warehouse._backup_writer import UNFINISHED, write_archive
from warehouse._record.backups import backup_folder, holds_more
from warehouse._record.manifest import is_backup
from warehouse._record.tally import count_record
from warehouse.workspace import Workspace

__all__ = ["backup_folder", "keep_backup"]

_DAILY_NAME = re.compile(r"padelscout-\d{4}-\d\d-\d\d(_\d+)?\.zip")


def keep_backup(workspace: Workspace, folder_setting: str, keep: int) -> Path:
    """Old backups go only once a whole one holds as much, and other files are never touched."""
    folder = backup_folder(workspace, folder_setting)
    with workspace.read() as connection:
        tally = count_record(connection)
    # After an older backup is restored, the day's name may belong to a fuller record.
    suffixes = itertools.chain([""], (f"_{number}" for number in itertools.count(2)))
    names = (folder / f"padelscout-{clock.now():%Y-%m-%d}{suffix}.zip" for suffix in suffixes)
    target = next(name for name in names if not holds_more(name, tally))
    written = write_archive(workspace, target, is_daily=True)
    others = [
        path
        for path in folder.iterdir()
        if _DAILY_NAME.fullmatch(path.name) and path != target and is_backup(path)
    ]
    # A fuller one takes none of the places, or it would push out this record's own backups.
    superseded = [path for path in others if not holds_more(path, written.row_counts)]
    for old in [
        *sorted(superseded, reverse=True)[keep - 1 :],
        *folder.glob(f".padelscout-????-??-??*.zip{UNFINISHED}"),
    ]:
        old.unlink()
    return target
