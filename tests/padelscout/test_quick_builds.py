"""A build leaves unchanged seeds and views standing, and "Apply now" does without dbt's start."""

import shutil
from datetime import timedelta

import pytest

from tests.small_shop import DERIVED, fingerprints, select
from warehouse import _project, dbt
from warehouse._plan import project_hash, read_plan
from warehouse._refresh import refresh
from warehouse._stamps import is_stamped
from warehouse.builds import last_build
from warehouse.errors import PadelScoutError
from warehouse.trial import trial
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow

TABLES = f"{DERIVED} and table_type = 'BASE TABLE'"
COLUMNS = f"""
select table_schema, table_name, ordinal_position, column_name, data_type
from information_schema.columns where {DERIVED} order by all
"""


def copy_of(workspace, folder):
    without_site = shutil.ignore_patterns("public")
    return Workspace(shutil.copytree(workspace.root, folder, ignore=without_site))


def log_of(workspace):
    return workspace.cache / "logs" / "dbt.log"


def state_of(workspace):
    with workspace.read() as connection:
        return last_build(connection).state


def test_each_way_to_build_gives_the_same_tables(demo, tmp_path):
    [clock] = select(demo, "from staging.stg_clock")
    at = clock["as_of"] - timedelta(days=20)
    whole, daily, applied = (copy_of(demo, tmp_path / name) for name in "wda")
    with whole.write() as connection:
        connection.execute("delete from seeds.brands")
    for workspace in (whole, daily, applied):
        log_of(workspace).write_text("")

    dbt.build(whole, at=at)
    dbt.build(daily, at=at)
    refresh(applied, at=at)

    logs = [log_of(workspace).read_text() for workspace in (whole, daily, applied)]
    assert [" seed file " in log for log in logs] == [True, False, False]
    assert [" quick_view model " in log for log in logs] == [True, False, False]
    assert [" PASS " in log for log in logs] == [True, True, False]
    expected = fingerprints(whole, where=TABLES)
    assert expected["seeds.brands"][0] > 0
    assert expected["catalogue.offers"] != fingerprints(demo, where=TABLES)["catalogue.offers"]
    for workspace in (daily, applied):
        assert state_of(workspace) == "passed"
        assert fingerprints(workspace, where=TABLES) == expected
        assert select(workspace, COLUMNS) == select(whole, COLUMNS)


@pytest.mark.parametrize(
    "change",
    [
        "update seeds.brands set brand = 'Other' where rowid = 0",
        "insert into seeds.brands from seeds.brands limit 1",
        "drop table seeds.brands",
        "drop view public.rackets",
        "create or replace view public.rackets as select 1",
        "drop table catalogue.offers; create view catalogue.offers as select 1",
    ],
)
def test_nothing_is_left_standing_after_a_change_by_hand(demo, tmp_path, change):
    workspace, plan = copy_of(demo, tmp_path / "copy"), read_plan(demo)
    with workspace.write() as connection:
        assert is_stamped(connection, plan)
        connection.execute(change)
        assert not is_stamped(connection, plan)


@pytest.mark.parametrize(
    "file", ["dbt_project.yml", "seeds/a/b.csv", "models/a/b.sql", "macros/a.sql", "models/a.yml"]
)
def test_the_projects_hash_follows_what_its_files_hold(file, tmp_path, monkeypatch):
    def hash_of(folder, text):
        (tmp_path / folder / file).parent.mkdir(parents=True)
        (tmp_path / folder / file).write_text(text)
        monkeypatch.setattr(_project, "PROJECT", tmp_path / folder)
        return project_hash()

    assert hash_of("here", "one") == hash_of("there", "one") != hash_of("changed", "two")


def test_a_plan_of_another_project_is_not_used(demo, tmp_path, monkeypatch):
    assert [node.name for node in read_plan(demo).nodes.values() if node.refusal] == []
    monkeypatch.setattr(_project, "PROJECT", tmp_path)
    assert read_plan(demo) is None


def test_when_applying_fails_dbt_says_why(demo, tmp_path):
    workspace = copy_of(demo, tmp_path / "copy")
    with workspace.settings_file.open("a") as file:
        file.write("\n[daily]\nbuild_memory_mb = 1\n")
    with pytest.raises(dbt.DbtError, match="Raise build_memory_mb"):
        refresh(workspace)
    assert state_of(workspace) != "passed"


REFUSED = {
    "grows.sql": ("{{ config(materialized='incremental') }} select 1", "as incremental"),
    "hooked.sql": ("{{ config(post_hook='select 1') }} select 1", "it sets post-hook"),
    "headed.sql": ("{{ config(sql_header='select 1;') }} select 1", "it sets sql_header"),
    "looks_back.sql": ("select * from {{ this }}", "its own last table"),
    "timed.sql": ("select '{{ started() }}'", "depends on run_started_at"),
    "placed.sql": ("select '{{ env_var('HOME', '') }}'", "depends on env_var"),
    "child.sql": ("select * from {{ ref('grows') }}", "models/grows.sql"),
    "asks.py": ("def model(dbt, session):\n    return dbt.is_incremental", "dbt.is_incremental"),
}


def test_a_preview_refuses_a_model_that_it_would_not_run_as_dbt_does(
    workspace, tmp_path, monkeypatch
):
    project = tmp_path / "project"
    files = {f"models/{name}": code for name, (code, _) in REFUSED.items()} | {
        "models/plain.sql": "{{ config(materialized='table') }} select 7 as seven",
        "macros/started.sql": "{% macro started() %}{{ run_started_at }}{% endmacro %}",
        "dbt_project.yml": "name: padelscout\nprofile: padelscout",
        "profiles.yml": (dbt.PROJECT / "profiles.yml").read_text(),
    }
    for name, text in files.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text)
    monkeypatch.setattr(_project, "PROJECT", project)
    monkeypatch.setattr(dbt, "PROJECT", project)

    with trial(workspace, ["plain"]) as connection:
        assert connection.execute("from plain").fetchall() == [(7,)]
    for name, (_, reason) in REFUSED.items():
        with pytest.raises(PadelScoutError, match=reason), trial(workspace, [name.split(".")[0]]):
            pass
