"""The record under kill -9 and a full disk. test_rebuilds.py does the same to builds."""

import random
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import pytest

from tests.processes import finish, run_for, start, wait_until
from tests.small_shop import RECORD, connect_shop, fingerprints, land, select, write_feed
from warehouse import connections
from warehouse.backups.manifest import is_backup
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow

ITEMS = 600
# Shares of the work done.
KILL_POINTS = [0.3, 0.6, 0.8]


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    """A workspace before and after three days were landed with nothing in the way."""
    folder = tmp_path_factory.mktemp("crashes")
    before = Workspace.create(folder / "before")
    connect_shop(before)
    days = folder / "days"
    days.mkdir()
    for day in (1, 2, 3):
        write_feed(before, count=ITEMS + day, price=200 - day)
        (before.root / "shop.csv").rename(days / f"2025-03-0{day}.csv")
    landing = ("ingest", "shop", "--file", days)
    after = Workspace(shutil.copytree(before.root, folder / "after"))
    cpu_seconds = run_for(start(*landing, workspace=after), float("inf"))
    assert len(prices(after)) == 3 * ITEMS + 6
    return SimpleNamespace(before=before, after=after, landing=landing, cpu_seconds=cpu_seconds)


def prices(workspace):
    return select(
        workspace,
        """select distinct looked_at, item_id, sku, title, price
        from raw.runs
        join raw.sightings on sightings.run_id = sightings_run_id
        join raw.items using (item_id)
        order by all""",
    )


def assert_no_half_run(workspace):
    assert not select(
        workspace,
        """select run_id from (from raw.runs where status = 'landed')
        full join (select run_id, count(*) as seen from raw.sightings group by all) using (run_id)
        where item_count is distinct from seen
        union all select item_id from raw.items anti join raw.sightings using (item_id)
        union all select item_id from raw.sightings anti join raw.items using (item_id)""",
    )


def copy(workspace, folder):
    return Workspace(shutil.copytree(workspace.root, folder))


def kill_at_first_write(process, workspace, suffix):
    file = workspace.root / f"warehouse.duckdb{suffix}"

    def written_at():
        with suppress(FileNotFoundError):
            return file.stat().st_mtime_ns

    before = written_at()
    wait_until(lambda: written_at() != before, process)
    run_for(process, 0)


def test_a_landing_killed_at_any_point(undisturbed, tmp_path, cli):
    endings = []
    for point in [*KILL_POINTS, "commit", "checkpoint"]:
        workspace = copy(undisturbed.before, tmp_path / str(point))
        process = start(*undisturbed.landing, workspace=workspace)
        if point in KILL_POINTS:
            run_for(process, point * undisturbed.cpu_seconds)
        else:
            kill_at_first_write(process, workspace, ".wal" if point == "commit" else "")
        endings.append(process.returncode)
        assert_no_half_run(workspace)
        assert cli(*undisturbed.landing, workspace=workspace).status == 0
        assert prices(workspace) == prices(undisturbed.after)
    assert endings.count(-signal.SIGKILL) >= 3


def test_a_landing_on_a_full_disk(undisturbed, tmp_path, cli):
    size = undisturbed.before.database.stat().st_size
    statuses = []
    # Too little for scratch files, then for the .wal, and then only for the checkpoint.
    for limit in (10_000, 150_000, size):
        workspace = copy(undisturbed.before, tmp_path / str(limit))
        process = start(*undisturbed.landing, workspace=workspace, max_file_bytes=limit)
        status, printed = finish(process)
        statuses.append(status)
        assert_no_half_run(workspace)
        if status:
            assert "disk" in printed
        else:
            assert prices(workspace) == prices(undisturbed.after)
        assert cli(*undisturbed.landing, workspace=workspace).status == 0
        assert prices(workspace) == prices(undisturbed.after)
    assert statuses[0] == 1


def test_a_backup_killed_or_out_of_room_keeps_the_last_one(undisturbed, tmp_path, cli):
    workspace = copy(undisturbed.after, tmp_path / "workspace")
    record = fingerprints(workspace, where=RECORD)
    file = tmp_path / "backups" / "latest.zip"
    cpu_seconds = run_for(start("backup", file, workspace=workspace), float("inf"))

    def assert_restores(name):
        assert cli("restore", file, tmp_path / name).status == 0
        assert fingerprints(Workspace(tmp_path / name), where=RECORD) == record

    for point in KILL_POINTS:
        run_for(start("backup", file, workspace=workspace), point * cpu_seconds)
        assert_restores(str(point))

    # With the zip half written: noise takes long enough to compress.
    (workspace.root / "large").write_bytes(random.Random(1).randbytes(8_000_000))
    draft = file.with_name(".latest.zip.unfinished")
    process = start("backup", file, workspace=workspace)
    assert wait_until(lambda: draft.exists() and draft.stat().st_size > 1_000_000, process)
    run_for(process, 0)
    assert not is_backup(draft)
    assert_restores("half")

    # Too little for the warehouse's copy, and then for the zip.
    for limit in (50_000, 7_000_000):
        status, printed = finish(start("backup", file, workspace=workspace, max_file_bytes=limit))
        assert status == 1
        assert "disk" in printed
        assert_restores(str(limit))

    (workspace.root / "large").unlink()
    assert cli("backup", file, workspace=workspace).status == 0
    assert list(file.parent.iterdir()) == [file]
    assert fingerprints(workspace, where=RECORD) == record


def test_backups_taken_while_feeds_land_are_whole(undisturbed, tmp_path, cli):
    workspace = copy(undisturbed.before, tmp_path / "workspace")
    process = start(*undisturbed.landing, workspace=workspace)
    for number in range(3):
        assert cli("backup", tmp_path / "b.zip", workspace=workspace).status == 0
        assert cli("restore", tmp_path / "b.zip", tmp_path / str(number)).status == 0
        assert_no_half_run(Workspace(tmp_path / str(number)))
    assert finish(process)[0] == 0
    assert prices(workspace) == prices(undisturbed.after)


def can_be_written_by_another_process(database):
    """Asks for the lock as DuckDB does, without the time that importing it takes."""
    script = (
        "import fcntl, sys; fcntl.lockf(open(sys.argv[1], 'r+'), fcntl.LOCK_EX | fcntl.LOCK_NB)"
    )
    result = subprocess.run([sys.executable, "-S", "-c", script, database], capture_output=True)
    assert result.returncode == 0 or b"BlockingIOError" in result.stderr
    return result.returncode == 0


def test_the_trap_of_the_dropped_lock(workspace, cli, tmp_path, monkeypatch):
    """Closing any handle on the file drops DuckDB's lock, and a second writer's commit is lost."""
    with workspace.write():
        assert not can_be_written_by_another_process(workspace.database)
        workspace.database.read_bytes()
        assert can_be_written_by_another_process(workspace.database), "the trap is gone"

    connect = connections._connect
    checked = []

    @contextmanager
    def connect_and_check(database, **options):
        with connect(database, **options) as connection:
            yield connection
            checked.append(can_be_written_by_another_process(database))

    monkeypatch.setattr("warehouse.connections._connect", connect_and_check)
    connect_shop(workspace)
    assert land(workspace) == 0
    assert cli("backup", tmp_path / "b.zip", workspace=workspace).status == 0
    assert checked
    assert not any(checked)
