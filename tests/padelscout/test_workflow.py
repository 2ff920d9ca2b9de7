"""The GitHub Actions workflow's own `run` steps, with a folder in the place of GitHub's release."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

import pytest
import yaml

from tests.small_shop import add_settings, connect_shop, select, write_feed
from warehouse.backups.restoring import restore_backup
from warehouse.backups.writing import write_backup
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
WORKFLOW = yaml.safe_load((ROOT / "docs/hosting/daily.yml").read_text())
STEPS = WORKFLOW["jobs"]["daily"]["steps"]

# An empty file is an upload that broke off.
GH = """#!/bin/bash
set -eu
case "$1 $2" in
  "repo view") echo "$IS_PRIVATE" ;;
  "release view")
    cd "$RELEASE"
    for name in $(ls); do [ -s "$name" ] && echo "uploaded $name" || echo "starter $name"; done ;;
  "release download") cp "$RELEASE/$5" "$7" ;;
  "release upload") [ $# = 4 ] && [ ! -e "$RELEASE/${4##*/}" ] && cp "$4" "$RELEASE" ;;
  "release delete-asset") rm "$RELEASE/$4" ;;
  *) exit 2 ;;
esac
"""


def run_job(folder, *, before_keeping=lambda: None, **variables):
    """One run on a new machine. Returns the steps that failed, and what all printed."""
    runner = Path(mkdtemp(dir=folder))
    for part in ("bin", "temp", "checkout"):
        (runner / part).mkdir()
    (runner / "bin/gh").write_text(GH)
    (runner / "bin/gh").chmod(0o755)
    (runner / "output").touch()
    given = os.environ | WORKFLOW["env"]
    given |= {
        "PATH": f"{runner / 'bin'}:{Path(sys.executable).parent}:{os.environ['PATH']}",
        "RUNNER_TEMP": str(runner / "temp"),
        "GITHUB_OUTPUT": str(runner / "output"),
        "RELEASE": str(folder / "release"),
        "IS_PRIVATE": "true",
        **variables,
    }
    passed, failed, printed = set(), [], ""
    for step in STEPS:
        is_due = {
            None: not failed,
            "always() && steps.restore.outcome == 'success'": "restore" in passed,
            "always() && steps.keep.outcome == 'success'": "keep" in passed,
        }[step.get("if")]
        if not is_due or "uses" in step or "pip install" in step["run"]:
            continue
        if step.get("id") == "keep":
            before_keeping()
        number = (runner / "output").read_text().strip().removeprefix("next=")
        stated = {
            name: number if text == "${{ steps.restore.outputs.next }}" else ""
            for name, text in step.get("env", {}).items()
        }
        result = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", step["run"]],
            cwd=runner / "checkout",
            env=given | stated,
            capture_output=True,
            text=True,
        )
        printed += result.stdout + result.stderr
        if result.returncode:
            failed.append(step["name"])
        else:
            passed.add(step.get("id"))
    return failed, printed


@pytest.fixture
def release(tmp_path):
    (tmp_path / "release").mkdir()
    return tmp_path / "release"


def names(release):
    return {file.name for file in release.iterdir()}


def test_each_run_goes_on_from_the_last_even_if_that_failed(workspace, release, tmp_path):
    connect_shop(workspace)
    feed, settings = tmp_path / "shop.csv", workspace.settings_file.read_text()
    workspace.settings_file.write_text(settings.replace('"shop.csv"', f'"{feed}"'))
    add_settings(workspace, '[site]\nafter_publish = \'cp -R "$PADELSCOUT_SITE" "${HOST}"\'')
    write_backup(workspace, release / "9.zip")
    (release / "10.zip").touch()
    (release / "notes.txt").write_text("not a backup")

    write_feed(Workspace(tmp_path), price=199)
    failed, printed = run_job(tmp_path, HOST=str(tmp_path / "host"), BACKUPS_KEPT="2")
    assert failed == [], printed
    assert "199.95" in next(tmp_path.glob("host/rackets/*vertex*/index.html")).read_text()

    write_feed(Workspace(tmp_path), price=189)
    failed, printed = run_job(tmp_path, HOST=str(tmp_path / "no/host"), BACKUPS_KEPT="2")
    assert failed == ["Land, build, publish and upload"], printed
    assert names(release) == {"10.zip", "11.zip", "notes.txt"}
    restore_backup(release / "11.zip", tmp_path / "kept")
    kept = Workspace(tmp_path / "kept")
    runs = select(kept, "select status from raw.runs order by run_id")
    assert [run["status"] for run in runs] == ["landed", "landed"]


@pytest.mark.parametrize(
    ("trouble", "said"),
    [
        ("no release", "never starts an empty record"),
        ("no backup", "never starts an empty record"),
        ("damaged", "is damaged"),
        ("public", "Make this repository private"),
    ],
)
def test_without_its_workspace_it_does_nothing(release, tmp_path, trouble, said):
    if trouble == "no release":
        release.rmdir()
    if trouble == "damaged":
        (release / "3.zip").write_text("cut short")
    failed, printed = run_job(tmp_path, IS_PRIVATE=str(trouble != "public").lower())
    assert (failed, said in printed) == (["Restore the workspace"], True)
    assert list(tmp_path.glob("*/checkout/workspace")) == []


def test_it_never_replaces_what_the_operator_kept_meanwhile(workspace, release, tmp_path):
    # Settings that cannot be read end the daily step at once.
    add_settings(workspace, "mistake = 1")
    write_backup(workspace, release / "1.zip")
    failed, _ = run_job(
        tmp_path,
        before_keeping=lambda: shutil.copy(release / "1.zip", release / "2.zip"),
        BACKUPS_KEPT="1",
    )
    assert failed == ["Land, build, publish and upload", "Keep the workspace"]
    assert (release / "2.zip").read_bytes() == (release / "1.zip").read_bytes()


def test_runs_take_turns_and_none_runs_in_this_repository():
    assert WORKFLOW["concurrency"] == {"group": "padelscout-workspace", "cancel-in-progress": False}
    assert not (ROOT / ".github/workflows/daily.yml").exists()
