"""What the operator is to do about a lost record."""

import os
import shlex
import subprocess
from pathlib import Path

from warehouse import clock
from warehouse._folder import DATABASE_FILE, Folder
from warehouse._record.backups import newest_backup
from warehouse._record.errors import LostRecordError
from warehouse.errors import PadelScoutError


def lost(database: Path, how: str) -> LostRecordError:
    """`how` follows the file's name: "is missing"."""
    root = database.parent.resolve()
    stamp = f"{clock.now():%Y%m%dT%H%M%S}"
    restored, aside = f"{root}-restored-{stamp}", f"{root}-lost-{stamp}"
    if backup := newest_backup(Folder(root)):
        file, manifest = backup
        source = f"the newest backup, of {manifest.made_at:%Y-%m-%d %H:%M} UTC"
    else:
        file, source = Path("BACKUP.zip"), "your newest backup (none was found from here)"
    move = "move" if os.name == "nt" else "mv"
    lines = [
        f"{root / database.name} {how}.",
        f"Put the right file back if you have it. Else restore {source}, and swap the folders:",
        _command("padelscout", "restore", file, restored),
        _command(move, root, aside),
        _command(move, restored, root),
        "Keep the old folder: it has any backups that were inside it, and any later settings.",
        "To go on without what was lost, which a restore would bring back:",
        _command("padelscout", "init", "--accept-loss", root),
    ]
    return LostRecordError("\n".join(lines))


def damaged(database: Path, damage: str) -> PadelScoutError:
    how = f"is damaged ({damage})"
    if database.name == DATABASE_FILE:
        return lost(database, how)
    return PadelScoutError(
        f"{database} {how}. It is only a copy: delete it, and run `padelscout publish`."
    )


def _command(*words: object) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return "  " + join([str(word) for word in words])
