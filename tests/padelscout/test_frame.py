"""Making and finding a workspace, its settings, and `sql`."""

import json
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
import typer

from padelscout.cli import app
from tests.small_shop import connect_shop, fingerprints, land, select
from warehouse import connections
from warehouse.errors import WarehouseBusyError
from warehouse.migrations import MIGRATIONS


def test_init_twice_keeps_everything(workspace, cli):
    connect_shop(workspace)
    land(workspace)
    before = workspace.settings_file.read_text(), fingerprints(workspace)
    assert cli("init", workspace.root).status == 0
    assert (workspace.settings_file.read_text(), fingerprints(workspace)) == before


def test_three_ways_to_name_a_workspace(workspace, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "padelscout init" in cli("sql", "select 1").err
    assert not (tmp_path / "warehouse.duckdb").exists()
    assert cli("--workspace", workspace.root, "sql", "select 1").status == 0
    monkeypatch.chdir(workspace.root)
    assert cli("sql", "select 1").status == 0
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PADELSCOUT_WORKSPACE", str(workspace.root))
    assert cli("sql", "select 1").status == 0


def test_help_imports_nothing_heavy():
    script = "import sys, padelscout.cli as c; c.main(['--help']); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    loaded = set(printed.splitlines()[-1].split())
    assert "typer" in loaded
    assert not loaded & {"dbt", "duckdb", "httpx", "openai", "polars", "pyarrow", "pydantic"}


def test_help_puts_each_command_under_one_job(cli):
    shown = cli("--help").out
    listed = re.findall(r"^  ([a-z]+(?: [a-z]+)?)  ", shown, re.M)
    assert sorted(listed) == sorted(typer.main.get_command(app).commands)
    assert re.search(r"^Every day:\n  daily .*\n  status ", shown, re.M)


def test_the_release_and_its_format_can_be_asked_for(cli):
    shown = cli("--version").out
    assert shown == f"padelscout {version('padelscout')}, workspace format {len(MIGRATIONS)}\n"


def test_a_zero_is_printed_plainly(workspace, cli):
    assert "0.00000000" in cli("sql", "select 0::decimal(12, 8) as cost", workspace=workspace).out


def test_sql_formats(workspace, cli):
    query = "select 1.50::decimal(12, 2) as price, '[b]año, 1' as title, date '2026-03-01' as day"
    result = cli("sql", query, "--format", "json", workspace=workspace)
    assert json.loads(result.out) == [{"price": 1.5, "title": "[b]año, 1", "day": "2026-03-01"}]
    assert "Nothing has been built" in result.err
    printed = cli("sql", query, "--format", "csv", workspace=workspace).out
    assert printed == 'price,title,day\n1.50,"[b]año, 1",2026-03-01\n'
    assert "[b]año, 1" in cli("sql", query, workspace=workspace).out


def test_sql_prints_a_time_with_a_zone(workspace, cli):
    query = "select timestamptz '2026-03-01 12:00+02' as moment"
    assert "2026-03-01 10:00" in cli("sql", query, workspace=workspace).out


@pytest.mark.parametrize(
    "query",
    [
        "delete from raw.migrations",
        "select 1; delete from raw.migrations",
        "copy (select 1) to 'out.csv'",
        "explain analyze copy (select 1) to 'out.csv'",
        "attach 'out.csv' (read_write)",
        "selec 1",
        "from nowhere",
        "",
    ],
)
def test_sql_only_reads(workspace, cli, query, monkeypatch):
    monkeypatch.chdir(workspace.root)
    assert cli("sql", query, workspace=workspace).status == 1
    assert select(workspace, "from raw.migrations")
    assert not Path("out.csv").exists()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('currency = "euro"', "currency should be a three-letter code"),
        ("currency = EUR", "is not valid TOML"),
        ('[feed.a]\nlocation = "x"', "feed is not a setting. Did you mean feeds?"),
        ("[feeds.a]\nmay_create = true", "feeds.a.location is missing"),
        ('[feeds.a]\nlocation = "x"\nmin_valid_item = 1', "Did you mean min_valid_items?"),
        ('[feeds.a]\nlocation = "x"\nformat = "csv"', "feeds.a.format should be 'table'"),
        ('[feeds.a]\nlocation = "x"\nmin_valid_items = "many"', "feeds.a.min_valid_items should"),
        ('[feeds."a shop"]\nlocation = "x"', "is not a usable name"),
        ('feeds = "https://shop.example/?key=SECRET"', "feeds should be a section"),
        ('[notify]\nurls = "json://SECRET"', "notify.urls should be a valid list"),
        ('[daily]\nafter_publish = "up SECRET"', "daily.after_publish belongs under [site]"),
        ('after_publish = "up SECRET"', "after_publish belongs under [site]"),
        ("[site]\nafter_publish = []", "site.after_publish: write a command"),
        ('[site]\nafter_publish = ["SECRET", 1]', "site.after_publish: write a command"),
        ("[backups]\nkeep = 0", "backups.keep should be greater than or equal to 1"),
    ],
)
@pytest.mark.parametrize("command", ["daily", "status"])
def test_a_mistake_in_the_settings_names_the_key_and_the_mend(workspace, cli, command, text, said):
    workspace.settings_file.write_text(text)
    result = cli(command, workspace=workspace)
    assert result.status == 1
    assert result.err.count(said) == 1
    assert "SECRET" not in result.text
    assert "Traceback" not in result.text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_as_windows_saves_them(workspace, encoding):
    workspace.settings_file.write_bytes('currency = "SEK"\r\n'.encode(encoding))
    assert workspace.settings().currency == "SEK"


def test_a_workspace_from_a_newer_release_is_refused_untouched(workspace, cli, tmp_path):
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in workspace.root.rglob("*")}

    with workspace.write() as connection:
        connection.execute("insert into raw.migrations values (99, '2030-01-01')")
    before = contents()
    commands = [["daily"], ["build"], ["ingest"], ["status"], ["backup", tmp_path / "b.zip"]]
    for result in [cli("init", workspace.root), *(cli(*c, workspace=workspace) for c in commands)]:
        assert result.status == 1
        assert "Upgrade PadelScout" in result.err
    assert contents() == before


def test_a_busy_warehouse_names_its_holder(workspace):
    hold = "import duckdb, sys; c = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    command = [sys.executable, "-c", hold, workspace.database]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with (
            pytest.raises(WarehouseBusyError, match=f"process {holder.pid}"),
            connections.write(workspace.database, patience=0.2),
        ):
            pass
        holder.communicate(b"\n")
