"""`after_publish`, with real commands, on one built workspace."""

import json
import shutil
import sys
import time
from contextlib import suppress

import psutil
import pytest

from padelscout import daily
from storefront.publish import publish
from tests.padelscout.test_notifications import SECRET, listening
from tests.processes import finish, start, wait_until
from tests.small_shop import add_settings, connect_shop, land
from warehouse._refresh import refresh
from warehouse.daily_events import record_daily_event
from warehouse.errors import WarehouseBusyError
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow

# Notes the ids of a child and of one whose parent is gone, and then hangs.
HANGS = "(sleep 600 & echo $! >> pids); sleep 600 & echo $! >> pids; touch began; wait"


@pytest.fixture(scope="module")
def published(tmp_path_factory, new_workspace):
    workspace = new_workspace(tmp_path_factory.mktemp("upload") / "shop")
    connect_shop(workspace)
    assert land(workspace) == 0
    refresh(workspace)
    publish(workspace)
    record_daily_event(workspace, "passed")
    return workspace


@pytest.fixture
def shop(published, tmp_path):
    return Workspace(shutil.copytree(published.root, tmp_path / "it's a $shop"))


def upload_with(workspace, command, more=""):
    add_settings(workspace, f"[site]\nafter_publish = {json.dumps(command)}\n{more}")


def log(workspace):
    return (workspace.root / "logs/padelscout.log").read_text()


def wait_for_the_end_of_its_children(workspace):
    pids = (workspace.root / "pids").read_text().split()
    assert len(pids) == 2
    for pid in map(int, pids):
        deadline = time.monotonic() + 60
        with suppress(psutil.NoSuchProcess):
            assert not wait_until(lambda end=deadline: time.monotonic() > end, psutil.Process(pid))


def test_whatever_changes_the_site_uploads_it(shop, cli):
    upload_with(shop, 'cat "$PADELSCOUT_SITE/mark.txt" >> uploads || echo none >> uploads')
    (shop.root / "static").mkdir()
    (shop.root / "static/mark.txt").write_text("new\n")
    for command in ("publish", "publish --rollback", "publish --upload-only", "promote --publish"):
        result = cli(*command.split(), workspace=shop)
        assert (result.status, result.out.splitlines()[-1]) == (0, "Uploaded the site.")
    assert (shop.root / "uploads").read_text().split() == ["new", "none", "none", "new"]
    assert cli("status", workspace=shop).status == 0


@pytest.mark.parametrize("is_a_list", [True, False])
def test_a_variable_stays_one_word(shop, cli, monkeypatch, is_a_list):
    monkeypatch.setenv("HOST_FOLDER", "a b; touch ran $(touch ran)")
    words = ["cp", "-R", "${PADELSCOUT_SITE}", "${HOST_FOLDER}"]
    upload_with(shop, words if is_a_list else " ".join(f'"{word}"' for word in words))
    assert cli("publish", "--upload-only", workspace=shop).status == 0
    assert (shop.root / "a b; touch ran $(touch ran)" / "index.html").exists()
    assert not (shop.root / "ran").exists()


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("touch ran ${NOT_SET_ANYWHERE}", "NOT_SET_ANYWHERE is not set"),
        (["no-such-program"], "no-such-program: No such file"),
        ("printf 'caf\\351\\n'; kill -9 $$", "exited with status 137"),
    ],
)
def test_a_command_that_cannot_run_is_a_failed_upload(shop, cli, command, said):
    upload_with(shop, command)
    result = cli("publish", "--upload-only", workspace=shop)
    assert (result.status, said in result.err) == (1, True)
    assert not (shop.root / "ran").exists()
    assert "The upload (after_publish)" in cli("status", workspace=shop).out


def test_nothing_is_uploaded_or_owed_when_the_site_does_not_change(shop, cli):
    assert "No upload is set" in cli("publish", "--upload-only", workspace=shop).err
    upload_with(shop, "touch ran")
    assert "no earlier site" in cli("publish", "--rollback", workspace=shop).err
    assert cli("status", workspace=shop).status == 0
    shutil.rmtree(shop.public / "site")
    assert "no site to upload" in cli("publish", "--upload-only", workspace=shop).err
    assert not (shop.root / "ran").exists()


def test_a_failed_upload_is_told_once_and_the_switch_waits(shop, cli, monkeypatch):
    monkeypatch.setattr(daily, "STEPS", [daily.steps.publish_site])
    monkeypatch.setenv("TOKEN", SECRET)
    upload_with(shop, 'echo "refused $TOKEN" --password typed-in-here >&2; test -e host-is-up')
    add_settings(shop, '[backups]\nfolder = "kept"')
    with listening(shop) as service:
        results = [cli("daily", workspace=shop) for _ in range(2)]
        assert ([result.status for result in results], service.pings) == ([1, 1], [])
        [told] = [message["message"] for message in service.messages]
        assert told.count("exited with status 1") == 1
        assert "refused" not in told
        assert "Rackets: 4." in results[0].out
        assert len(list((shop.root / "kept").iterdir())) == 1
        for text in (results[0].err, log(shop)):
            assert "refused [hidden] --password [hidden]" in text
            assert SECRET not in text
        status = cli("status", workspace=shop)
        assert (status.status, status.out.count("exited with status 1")) == (1, 1)

        (shop.root / "host-is-up").touch()
        assert cli("publish", "--upload-only", workspace=shop).status == 0
        assert cli("status", workspace=shop).status == 0
        assert cli("daily", workspace=shop).status == 0
        assert service.messages[1]["title"] == "PadelScout: all is well again"
        assert len(service.pings) == 1
    assert log(shop).rindex("Uploading the site: done") < log(shop).index("Pinging the dead")


def test_the_time_limit_ends_its_children_too(shop, cli):
    upload_with(shop, HANGS, "after_publish_timeout_seconds = 3")
    result = cli("publish", "--upload-only", workspace=shop)
    assert (result.status, "was stopped after 3 s" in result.err) == (1, True)
    wait_for_the_end_of_its_children(shop)


def test_the_site_is_held_during_an_upload_and_a_kill_ends_it(shop, cli, monkeypatch):
    upload_with(shop, HANGS)
    job = start("publish", "--upload-only", workspace=shop)
    try:
        assert wait_until((shop.root / "began").exists, job)
        assert cli("status", workspace=shop).status == 0
        monkeypatch.setattr("padelscout._upload._PUBLISH_SECONDS", -1800)
        with pytest.raises(WarehouseBusyError, match="Another `publish`"):
            daily.steps.publish_site(daily.Morning(shop, verbose=False))
        assert not (shop.public / "previous").exists()
    finally:
        job.kill()
        finish(job)
    wait_for_the_end_of_its_children(shop)
    assert "did not finish" in cli("status", workspace=shop).out


def test_only_the_end_of_a_flood_of_output_is_logged(shop, cli):
    upload_with(shop, [sys.executable, "-c", "for n in range(300_000): print('file', n)"])
    assert cli("publish", "--upload-only", workspace=shop).status == 0
    assert "file 299999" in log(shop)
    assert len(log(shop)) < 500_000
