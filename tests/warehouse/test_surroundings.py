"""Odd paths, other projects' variables, and other systems' wording."""

import duckdb
import pytest

from tests.small_shop import add_settings, connect_shop, select
from warehouse.errors import PadelScoutError, WarehouseBusyError
from warehouse.workspace import Workspace


@pytest.mark.slow
def test_a_day_in_an_odd_folder_among_dbt_variables(cli, tmp_path, new_workspace, monkeypatch):
    workspace = new_workspace(tmp_path / 'it\'s "año": 100% %s #1 * [ab] {{ x }} {% ${X} ~;&')
    variables = {"TARGET": "prod", "PROFILE": "other", "EMPTY": "true", "WRITE_JSON": "false"}
    for name, value in variables.items():
        monkeypatch.setenv(f"DBT_{name}", value)
    connect_shop(workspace)
    add_settings(workspace, '[backups]\nfolder = "kept"')
    result = cli("daily", workspace=workspace)
    assert result.status == 0, result.text
    assert len(select(workspace, "from catalogue.rackets")) == 4

    [backup] = (workspace.root / "kept").iterdir()
    restored = Workspace(workspace.root.with_name(f"{workspace.root.name} again"))
    assert cli("restore", backup, restored.root).status == 0
    assert cli("status", workspace=restored).status == 0


@pytest.mark.parametrize(("name", "said"), [("a\\b", "a backslash"), ("why?", "a question mark")])
def test_a_path_that_duckdb_misreads_is_refused(workspace, cli, tmp_path, name, said):
    cli("backup", tmp_path / "b.zip", workspace=workspace)
    assert said in cli("restore", tmp_path / "b.zip", tmp_path / name).err
    moved = Workspace(workspace.root.rename(tmp_path / name))
    assert said in cli("daily", workspace=moved).err
    assert said in cli("init", tmp_path / name / "inner").err


@pytest.mark.parametrize(
    ("words", "is_held"),
    [
        ("The process cannot access the file because it is being used by another process.", True),
        ("El proceso no tiene acceso al archivo.\n\nFile is already open in\nC:\\x.exe", True),
        ('Could not set lock on file "w": Conflicting lock is held in x', True),
        ('Could not set lock on file "w": Operation not supported', False),
        ('Cannot open file "/home/sherlock/warehouse.duckdb": Permission denied', False),
    ],
)
def test_only_a_held_file_is_waited_for(workspace, monkeypatch, words, is_held):
    def refuse(*arguments, **options):
        raise duckdb.IOException(f"IO Error: {words}")

    monkeypatch.setattr(duckdb, "connect", refuse)
    with pytest.raises(PadelScoutError) as caught, workspace.read(patience=0):
        pass
    assert isinstance(caught.value, WarehouseBusyError) == is_held
