"""The derived schemas are a function of the record, whatever happened to the builds before.

Builds are slow, so one story serves every test: the demo's builds are killed and starved of disk,
and two daily jobs then start at once. What they leave is held against a build from nothing.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from padelscout.cli import main
from tests.processes import finish, start, wait_until
from tests.small_shop import DERIVED, RECORD, fingerprints, select
from warehouse import dbt
from warehouse.builds import last_build
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow

# These two log the attempts themselves.
KEPT = f"{RECORD} and table_name not in ('build_events', 'daily_events')"
# Each view of the gates works out all those beneath it, so the verdicts stand for the rest.
COMPARED = f"""{DERIVED} and (
    table_type = 'BASE TABLE' or table_schema not in ('gates', 'watch')
    or table_name in ('claims', 'outcomes', 'analyses', 'items')
)"""


def plain_dbt(*arguments, folder, scratch, **variables):
    """dbt as a maintainer runs it in a checkout, with only its output sent elsewhere."""
    elsewhere = {"DBT_TARGET_PATH": str(scratch / "target"), "DBT_LOG_PATH": str(scratch / "logs")}
    result = subprocess.run(
        [Path(sys.executable).with_name("dbt"), *arguments],
        cwd=dbt.PROJECT,
        env=os.environ | {"PADELSCOUT_WORKSPACE": str(folder)} | elsewhere | variables,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout[-6000:]
    return result.stdout


def aftermath(workspace):
    with workspace.read() as connection:
        state = last_build(connection).state
    site = {path: path.read_bytes() for path in workspace.public.rglob("*") if path.is_file()}
    return SimpleNamespace(state=state, record=fingerprints(workspace, where=KEPT), site=site)


def kill_build(workspace, *, after_nodes):
    """Kills the command alone, as `kill -9 PID` does. Its dbt must not live on."""
    log = workspace.cache / "logs" / "dbt.log"
    log.write_text("")
    process = start("build", workspace=workspace)
    assert wait_until(lambda: log.read_bytes().count(b" START ") >= after_nodes, process)
    children = process.children()
    process.kill()
    process.communicate()
    psutil.wait_procs(children, timeout=5)


@pytest.fixture(scope="module")
def story(demo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rebuilds") / "moved demo"
    workspace = Workspace(shutil.copytree(demo.root, folder, symlinks=True))
    before, troubled = aftermath(workspace), []
    for after_nodes in (3, 20, 45):
        kill_build(workspace, after_nodes=after_nodes)
        troubled.append(aftermath(workspace))
    # Room for dbt's log and compiled SQL, but not for the tables.
    starved = finish(start("build", workspace=workspace, max_file_bytes=700_000))
    troubled.append(aftermath(workspace))

    jobs = [start("daily", workspace=workspace) for _ in range(2)]
    dailies = sorted(finish(job) for job in jobs)
    return SimpleNamespace(**locals())


def test_an_unfinished_build_is_marked_and_harms_nothing(story):
    assert story.before.state == "passed"
    assert story.starved[0] == 1
    assert [after.state for after in story.troubled[:3]] == ["started"] * 3
    for after in story.troubled:
        assert after.state in ("started", "failed")
        assert after.record == story.before.record
        assert after.site == story.before.site


def test_of_two_daily_jobs_one_runs(story, demo):
    (first, printed), (second, refusal) = story.dailies
    assert (first, second) == (0, 1), printed
    assert "Another `daily` is running" in refusal
    runs = [len(select(each, "from raw.runs")) for each in (story.workspace, demo)]
    assert runs[0] - runs[1] == len(demo.settings().feeds)
    assert aftermath(story.workspace).state == "passed"


def test_a_build_from_nothing_in_another_zone_gives_the_same_rows(story, tmp_path):
    """It is also a restored workspace, and a plain `dbt build` after the demo."""
    backup, restored = str(tmp_path / "b.zip"), Workspace(tmp_path / "restored")
    assert main(["backup", backup, "--workspace", str(story.workspace.root)]) == 0
    assert main(["restore", backup, str(restored.root)]) == 0
    [clock] = select(restored, "from staging.stg_clock")
    schemas = f"select distinct table_schema from information_schema.tables where {DERIVED}"
    with restored.write() as connection:
        for (schema,) in connection.execute(schemas).fetchall():
            connection.execute(f"drop schema {schema} cascade")
    assert fingerprints(restored, where=DERIVED) == {}

    plain_dbt(
        "build",
        "--exclude-resource-type=unit_test",
        folder=restored.root,
        scratch=tmp_path,
        TZ="Pacific/Kiritimati",
        PADELSCOUT_AS_OF=clock["as_of"].isoformat(),
    )
    rebuilt = fingerprints(restored, where=COMPARED)
    assert rebuilt["catalogue.daily_prices"][0] > 10_000
    assert rebuilt == fingerprints(story.workspace, where=COMPARED)


def test_plain_dbt_before_any_feed(tmp_path):
    """With no workspace made beforehand. This is the run that holds dbt's unit tests."""
    where = {"folder": tmp_path / "workspace", "scratch": tmp_path}
    assert "unit_test" in plain_dbt("build", **where)
    assert aftermath(Workspace(where["folder"])).state == "passed"
    plain_dbt("docs", "generate", **where)
    assert "daily_prices" in (tmp_path / "target" / "catalog.json").read_text()
    plain_dbt("build", "--exclude-resource-type", "model", "test", "unit_test", **where)
    assert aftermath(Workspace(where["folder"])).state == "partial"


def test_a_build_that_runs_out_of_memory_names_the_setting(new_workspace, tmp_path, cli):
    workspace = new_workspace(tmp_path)
    workspace.settings_file.write_text("[daily]\nbuild_memory_mb = 1")
    result = cli("build", workspace=workspace)
    assert result.status == 1 and "Raise build_memory_mb" in result.err
