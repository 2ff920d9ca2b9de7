"""Take a backup, while other commands may be running."""

import hashlib
import os
import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path

import duckdb
import tenacity

from warehouse import clock, connections
from warehouse._folder import DATABASE_FILE, Folder
from warehouse._record.backups import holds_more, remember_backup
from warehouse._record.manifest import MANIFEST, MARK, PREFIX, Manifest, is_backup
from warehouse._record.tally import TALLY_FILE, count_record
from warehouse._record.version import format_version
from warehouse._record_checks import require_database
from warehouse.errors import PadelScoutError

UNFINISHED = ".unfinished"

RESTORING = ".restoring"
_ATTEMPTS = 5
_LOCK_PATIENCE_SECONDS = 900


def write_backup(workspace: Folder, target: Path) -> Manifest:
    """The target appears whole or not at all, and replaces only a backup that holds no more."""
    manifest = write_archive(workspace, target, is_daily=False)
    remember_backup(workspace, target)
    return manifest


def write_archive(workspace: Folder, target: Path, *, is_daily: bool) -> Manifest:
    if target.exists() and not is_backup(target) and (target.is_dir() or target.stat().st_size):
        raise PadelScoutError(f"{target} exists and is not a backup. Name a new file.")
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}{UNFINISHED}")
    scratch = workspace.cache / "backup"
    with workspace.lock("backup", patience=_LOCK_PATIENCE_SECONDS):
        try:
            manifest = _write_settled(workspace, scratch, draft, is_daily)
            if holds_more(target, manifest.row_counts):
                raise PadelScoutError(
                    f"{target} holds rows that this workspace's record lacks, so it was not "
                    "replaced. Name a new file, or `padelscout restore` that one."
                )
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
            shutil.rmtree(scratch, ignore_errors=True)
    return manifest


def _write_settled(workspace: Folder, scratch: Path, draft: Path, is_daily: bool) -> Manifest:
    """Publishing and promotion replace files, so a backup during which any changed is retaken."""

    def write() -> Manifest:
        before = _survey(workspace)
        manifest = _copy_database(workspace, scratch)
        manifest.is_daily = is_daily
        _write_zip(draft, manifest, scratch / DATABASE_FILE, workspace.root, list(before))
        if _guarded(workspace, before) != _guarded(workspace, _survey(workspace)):
            raise tenacity.TryAgain
        return manifest

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(FileNotFoundError),
        stop=tenacity.stop_after_attempt(_ATTEMPTS),
        wait=tenacity.wait_incrementing(start=1, increment=1),
    )
    try:
        return retrying(write)
    except tenacity.RetryError:
        raise PadelScoutError(
            "The workspace's files kept changing, so no backup was made. Try again when "
            "publishing has finished."
        ) from None


def _copy_database(workspace: Folder, scratch: Path) -> Manifest:
    # DuckDB does the copying: opening the file here would drop its lock, and miss the .wal.
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    path = str(scratch / DATABASE_FILE).replace("'", "''")
    require_database(workspace.database)
    with connections.read(workspace.database) as connection:
        manifest = Manifest(
            format_version=format_version(connection),
            made_at=clock.now(),
            row_counts=count_record(connection),
        )
        try:
            connection.execute(f"attach '{path}' as copied (read_write)")
            connection.execute("copy from database warehouse to copied")
            # Closing would checkpoint too, but hides a write that fails.
            connection.execute("checkpoint copied")
        except duckdb.Error as error:
            raise PadelScoutError(
                f"No backup was made, as the warehouse could not be copied: {error}\n"
                f"Check that the disk of {workspace.root} has room."
            ) from None
    return manifest


def _write_zip(
    draft: Path, manifest: Manifest, database: Path, root: Path, paths: list[Path]
) -> None:
    # Only its owner may read it, as padelscout.toml may hold keys.
    draft.unlink(missing_ok=True)
    draft.touch(0o600)
    with draft.open("wb") as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            manifest.files[DATABASE_FILE] = _add(archive, database, DATABASE_FILE)
            for path in paths:
                name = path.relative_to(root).as_posix()
                if _is_inner_link(root, path):
                    manifest.links[name] = os.path.relpath(path.resolve(), path.parent.resolve())
                elif path.is_dir():
                    manifest.folders.append(name)
                else:
                    manifest.files[name] = _add(archive, path, name)
            archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
            archive.comment = MARK
        file.flush()
        os.fsync(file.fileno())


def _add(archive: zipfile.ZipFile, path: Path, name: str) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as source, archive.open(PREFIX + name, "w", force_zip64=True) as member:
        while block := source.read(1 << 20):
            digest.update(block)
            member.write(block)
    archive.getinfo(PREFIX + name).external_attr = (path.stat().st_mode & 0xFFFF) << 16
    return digest.hexdigest()


def _survey(workspace: Folder) -> dict[Path, tuple[int, int]]:
    wal = workspace.database.with_name(f"{DATABASE_FILE}.wal")
    # The tally may run ahead of the copy, so a restore writes its own.
    notes = {workspace.root / TALLY_FILE, workspace.root / RESTORING}
    left_out = {workspace.cache, workspace.database, wal, *notes}
    return {
        path: (path.lstat().st_ino, path.lstat().st_mtime_ns)
        for path in _walk(workspace.root, workspace.root, left_out, set())
    }


def _guarded(workspace: Folder, survey: dict[Path, tuple[int, int]]) -> dict[Path, tuple[int, int]]:
    """The files that must agree with each other. A log beside them may grow as it likes."""
    return {
        path: stamp
        for path, stamp in survey.items()
        if workspace.public in path.parents or workspace.promoted in path.parents
    }


def _walk(root: Path, folder: Path, left_out: set[Path], seen: set[Path]) -> Iterator[Path]:
    """A link that leads out of the workspace is followed, as a restore could not rely on it."""
    seen.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        if path in left_out or path.name.endswith(UNFINISHED):
            continue
        if _is_inner_link(root, path) or (path.is_file() and not is_backup(path)):
            yield path
        elif path.is_dir() and path.resolve() not in seen and not (path / "pyvenv.cfg").exists():
            yield path
            yield from _walk(root, path, left_out, seen)


def _is_inner_link(root: Path, path: Path) -> bool:
    return (
        path.is_symlink()
        and path.exists()
        and all(end.resolve().is_relative_to(root) for end in (path, path.parent))
    )
