"""What a restored workspace says of the daily job, and a restore that was killed."""

import shutil
from pathlib import Path

import pytest

from padelscout import daily
from tests.small_shop import RECORD, add_settings, connect_shop, fingerprints, land
from tests.warehouse.test_backups import files, rewrite
from warehouse.daily_events import record_daily_event
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace


@pytest.fixture
def shop(workspace, monkeypatch):
    monkeypatch.setattr(daily, "STEPS", [daily.steps.land_feeds])
    monkeypatch.setattr(daily.summary, "_catalogue", lambda connection: [])
    connect_shop(workspace)
    add_settings(workspace, '[backups]\nfolder = "kept"')
    return workspace


def status_after_restoring(cli, file, tmp_path):
    assert cli("restore", file, tmp_path / "new").status == 0
    return cli("status", workspace=Workspace(tmp_path / "new")).out


@pytest.mark.parametrize("is_of_last_release", [False, True])
def test_the_job_that_made_the_backup_did_finish(shop, cli, tmp_path, is_of_last_release):
    cli("daily", workspace=shop)
    [file] = (shop.root / "kept").iterdir()
    if is_of_last_release:
        rewrite(file, lambda _, manifest: manifest.pop("is_daily"))
    said = status_after_restoring(cli, file, tmp_path)
    assert "The daily job passed" in said
    assert "did not finish" not in said


def test_a_job_that_failed_still_says_so(shop, cli, tmp_path):
    def fail(morning):
        raise PadelScoutError("It broke.")

    daily.STEPS.append(fail)
    cli("daily", workspace=shop)
    [file] = (shop.root / "kept").iterdir()
    assert "failed: It broke." in status_after_restoring(cli, file, tmp_path)


def test_a_job_that_died_still_says_so(shop, cli, tmp_path):
    record_daily_event(shop, "started")
    cli("backup", tmp_path / "b.zip", workspace=shop)
    assert "did not finish" in status_after_restoring(cli, tmp_path / "b.zip", tmp_path)


def test_a_restore_killed_at_any_rename_can_be_repeated(shop, cli, tmp_path, monkeypatch):
    land(shop)
    cli("backup", tmp_path / "b.zip", workspace=shop)
    left = []

    def rename(path, target):
        """A kill leaves the folder just as it is at that moment."""
        if not left:
            left.append(shutil.copytree(tmp_path / "new", tmp_path / "before any"))
        path.replace(target)
        left.append(shutil.copytree(tmp_path / "new", tmp_path / f"after {path.name}"))

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", rename)
        cli("restore", tmp_path / "b.zip", tmp_path / "new")
    assert len(left) > 4
    for folder in left:
        assert cli("restore", tmp_path / "b.zip", folder).status == 0
        assert files(Workspace(folder)) == files(shop)
        assert fingerprints(Workspace(folder), where=RECORD) == fingerprints(shop, where=RECORD)


@pytest.mark.parametrize("is_workspace", [True, False])
def test_a_retry_clears_nothing_of_the_operators(shop, cli, tmp_path, is_workspace):
    cli("backup", tmp_path / "b.zip", workspace=shop)
    land(shop)
    (shop.root / ".restoring").mkdir()
    if not is_workspace:
        shop.settings_file.rename(shop.root / ".restoring" / "padelscout.toml")
        (shop.root / "notes.txt").write_text("mine")
    before = files(shop), fingerprints(shop)
    assert "is not empty" in cli("restore", tmp_path / "b.zip", shop.root).err
    assert (files(shop), fingerprints(shop)) == before


def test_a_copy_is_warned_that_it_would_upload_and_ping(workspace, cli, tmp_path):
    def warnings(name):
        assert cli("backup", tmp_path / f"{name}.zip", workspace=workspace).status == 0
        return cli("restore", tmp_path / f"{name}.zip", tmp_path / name).err

    assert "the original's" not in warnings("plain")
    workspace.settings_file.write_text(
        '[site]\nafter_publish = "./upload.sh"\n[notify]\nping_url = "${PING_URL}"'
    )
    assert "the original's after_publish and ping_url" in warnings("live")
