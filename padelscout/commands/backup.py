from pathlib import Path
from typing import Annotated

import typer

from padelscout.options import WorkspaceOption

FileArgument = Annotated[Path, typer.Argument(metavar="FILE")]


def backup(file: FileArgument, folder: WorkspaceOption = None) -> None:
    """Write the whole workspace to one file. Safe while other commands run."""
    from padelscout.terminal import progress, say
    from warehouse.backups.writing import write_backup
    from warehouse.workspace import Workspace

    workspace = Workspace.find(folder)
    with progress("Backing up"):
        manifest = write_backup(workspace, file)
    rows, megabytes = sum(manifest.row_counts.values()), file.stat().st_size / 1e6
    say(f"Backed up to {file}: {rows:,} rows of the record, {megabytes:,.1f} MB.")


def restore(file: FileArgument, folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Check a backup, and unpack it into a new workspace."""
    from padelscout.terminal import progress, say, warn
    from warehouse.backups.restoring import restore_backup, shared_backup_folder

    with progress("Restoring"):
        manifest = restore_backup(file, folder)
    say(
        f"Restored the backup of {manifest.made_at:%Y-%m-%d %H:%M} UTC to {folder}. Its "
        f"{len(manifest.files):,} files and {sum(manifest.row_counts.values()):,} rows of the "
        "record were checked."
    )
    if shared := shared_backup_folder(folder):
        warn(
            f"Its `daily` will replace the backups in {shared}. If the original is still in use, "
            "first give this copy another folder under [backups] in padelscout.toml."
        )
    if live := _live_settings(folder):
        warn(
            f"It has the original's {' and '.join(live)}. If the original is still in use, first "
            "take that out of this copy's padelscout.toml, or the copy will act in its place."
        )


def _live_settings(folder: Path) -> list[str]:
    """Those by which a copy would replace the hosted site, or keep a dead job's switch quiet."""
    from warehouse.errors import PadelScoutError
    from warehouse.workspace import Workspace

    try:
        settings = Workspace(folder).settings()
    except PadelScoutError:
        # Unreadable settings are `daily`'s to report.
        return []
    stated = {"after_publish": settings.site.after_publish, "ping_url": settings.notify.ping_url}
    return [name for name, value in stated.items() if value]
