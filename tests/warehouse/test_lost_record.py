"""A warehouse that is missing, replaced or damaged. Only `daily`'s landing runs, to spare dbt."""

import os
import shlex
import shutil
import subprocess
import sys

import duckdb
import pytest

from padelscout import daily
from tests.padelscout.test_notifications import service  # noqa: F401
from tests.small_shop import RECORD, add_settings, connect_shop, fingerprints, land, write_feed
from warehouse import _record_checks, dbt
from warehouse._record.tally import TALLY_FILE
from warehouse.workspace import Workspace

COMMANDS = [["daily"], ["ingest"], ["build"], ["publish"], ["status"], ["sql", "select 1"]]
HEADER, BLOCK = 3 * 4096, 256 * 1024


@pytest.fixture
def heard(service):  # noqa: F811
    return service.messages


@pytest.fixture
def backup(workspace, cli, heard, tmp_path):
    add_settings(workspace, f"[backups]\nfolder = '{tmp_path / 'kept'}'")
    assert cli("daily", workspace=workspace).status == 0
    [file] = (tmp_path / "kept").iterdir()
    return file


def remove(workspace):
    workspace.database.unlink()


def empty(workspace):
    workspace.database.write_bytes(b"")


def replace_with_a_bare_database(workspace):
    workspace.database.unlink()
    duckdb.connect(workspace.database).close()


def replace_with_a_new_record(workspace):
    shutil.copy(Workspace.create(workspace.root.parent / "other").database, workspace.database)


def halve(workspace):
    os.truncate(workspace.database, workspace.database.stat().st_size // 2)


def damage_blocks(workspace):
    body = bytearray(workspace.database.read_bytes())
    for at in range(HEADER + 100, len(body), BLOCK):
        body[at] ^= 0xFF
    workspace.database.write_bytes(body)


def damage_table(workspace, schema):
    """Damages one table alone, so the file still opens."""
    with workspace.write() as connection:
        connection.execute(
            f"create table {schema}.noise as select hash(range) as noise from range(200_000)"
        )
    with workspace.read() as connection:
        [(block,)] = connection.execute(
            f"select median(block_id)::int from pragma_storage_info('{schema}.noise') "
            "where segment_type = 'UBIGINT'"
        ).fetchall()
    with workspace.database.open("r+b") as file:
        file.seek(HEADER + block * BLOCK + 100)
        file.write(b"damage")


def follow(cli, message, *starts):
    """Runs the message's commands that start so."""
    for line in message.splitlines():
        if line.startswith(tuple(f"  {start}" for start in starts)):
            program, *arguments = shlex.split(line)
            if program == "padelscout":
                assert cli(*arguments).status == 0
            else:
                subprocess.run([program, *arguments], check=True)


LOSSES = [remove, empty, replace_with_a_bare_database, replace_with_a_new_record]
LOSSES += [halve, damage_blocks]


@pytest.mark.parametrize("has_tally", [True, False], ids=["this release", "the last release"])
@pytest.mark.parametrize("lose", LOSSES)
def test_every_command_refuses_and_its_steps_work(workspace, cli, backup, heard, lose, has_tally):
    prices = fingerprints(workspace, where="table_name = 'sightings'")
    if not has_tally:
        (workspace.root / TALLY_FILE).unlink()
    lose(workspace)
    before = backup.read_bytes()
    results = [cli(*command, workspace=workspace) for command in COMMANDS]
    results += [cli("backup", backup, workspace=workspace), cli("init", workspace.root)]
    for result in results:
        assert result.status == 1
        assert f"padelscout restore {backup} " in result.err
        assert "is safe" not in result.text
    [message] = heard
    assert f"padelscout restore {backup} " in message["message"]
    assert (list(backup.parent.iterdir()), backup.read_bytes()) == ([backup], before)

    follow(cli, results[0].err, "padelscout restore", "mv")
    assert fingerprints(workspace, where="table_name = 'sightings'") == prices
    assert cli("daily", workspace=workspace).status == 0


@pytest.mark.parametrize("lose", LOSSES)
def test_the_loss_can_be_accepted_and_the_fuller_backup_stays(workspace, cli, backup, lose):
    add_settings(workspace, "keep = 1")
    before = backup.read_bytes()
    lose(workspace)
    follow(cli, cli("status", workspace=workspace).err, "padelscout init")
    write_feed(workspace, count=3)
    for _ in range(2):
        assert cli("daily", workspace=workspace).status == 0
    assert backup.read_bytes() == before
    assert len(list(backup.parent.iterdir())) == 2
    is_set_aside = lose not in (remove, replace_with_a_new_record)
    assert bool(list(workspace.root.glob("lost-*"))) == is_set_aside


def test_the_last_landing_counts(workspace, cli, tmp_path):
    connect_shop(workspace)
    land(workspace, days_ago=1)
    shutil.copy(workspace.database, tmp_path / "yesterday")
    land(workspace, price=189)
    shutil.copy(tmp_path / "yesterday", workspace.database)
    assert "rows that this workspace had recorded" in cli("ingest", workspace=workspace).err


@pytest.mark.parametrize(
    "trace",
    ["", "public/site/index.html", "promoted/analyses.json", "warehouse.duckdb.wal"],
)
def test_settings_alone_start_a_record_and_any_trace_of_one_refuses(cli, tmp_path, trace):
    workspace = Workspace(tmp_path)
    workspace.settings_file.touch()
    if trace:
        (tmp_path / trace).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / trace).write_text("{}")
    assert cli("sql", "select 1", workspace=workspace).status == bool(trace)
    assert workspace.database.exists() != bool(trace)


def test_a_backup_made_by_hand_is_named(workspace, cli, tmp_path):
    assert cli("backup", tmp_path / "by hand.zip", workspace=workspace).status == 0
    halve(workspace)
    assert "by hand.zip" in cli("status", workspace=workspace).err


def test_a_running_desk_makes_no_new_record(workspace, backup, open_desk):
    desk = open_desk(workspace)
    remove(workspace)
    assert "padelscout restore" in desk.get("/history").text
    assert not workspace.database.exists()


@pytest.mark.parametrize("schema", ["raw", "main"], ids=["in the record", "met by the backup"])
def test_damage_deep_in_a_large_file(workspace, cli, backup, heard, monkeypatch, schema):
    monkeypatch.setattr(_record_checks, "_QUICK_ROWS", 0)
    damage_table(workspace, schema)
    before = backup.read_bytes()
    for command in (
        ["daily"],
        ["backup", backup],
        ["sql", f"select sum(noise) from {schema}.noise"],
    ):
        result = cli(*command, workspace=workspace)
        assert result.status == 1
        assert "is damaged" in result.err
        assert "padelscout restore" in result.err
        assert "disk" not in result.err
    assert ["padelscout restore" in message["message"] for message in heard] == [True]
    assert backup.read_bytes() == before


def test_an_older_backup_can_be_restored_on_purpose(workspace, cli, backup, tmp_path):
    add_settings(workspace, "keep = 1")
    cli("backup", tmp_path / "older.zip", workspace=workspace)
    write_feed(workspace, count=5)
    cli("daily", workspace=workspace)
    fuller = backup.rename(backup.with_name("padelscout-2020-01-01.zip"))
    older = Workspace(tmp_path / "older")
    cli("restore", tmp_path / "older.zip", older.root)

    assert "was not replaced" in cli("backup", fuller, workspace=older).err
    assert cli("daily", workspace=older).status == 0
    assert sorted(backup.parent.iterdir()) == [fuller, backup]
    cli("restore", fuller, tmp_path / "fuller")
    assert fingerprints(Workspace(tmp_path / "fuller"), where=RECORD)["raw.items"][0] == 5


@pytest.mark.slow
def test_dbt_refuses_too(workspace, cli, backup, heard, built_and_empty):
    shutil.copytree(built_and_empty.cache, workspace.cache, dirs_exist_ok=True)
    daily.STEPS += [lambda _: damage_table(workspace, "raw"), daily.steps.build]
    result = cli("daily", workspace=workspace)
    assert "padelscout restore" in heard[0]["message"]
    assert "is whole" not in result.text

    remove(workspace)
    plain = subprocess.run(
        [sys.executable, "-c", "from dbt.cli.main import cli; cli()", "build"],
        cwd=dbt.PROJECT,
        env=os.environ
        | {"PADELSCOUT_WORKSPACE": str(workspace.root)}
        | dict.fromkeys(["DBT_TARGET_PATH", "DBT_LOG_PATH"], str(workspace.cache / "plain")),
        capture_output=True,
        text=True,
    )
    assert plain.returncode
    assert f"padelscout restore {backup}" in plain.stdout
    assert "Traceback" not in plain.stdout + plain.stderr
    assert not workspace.database.exists()
