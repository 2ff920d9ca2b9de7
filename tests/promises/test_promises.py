"""Nothing that the last release offered is gone. released/ lists it, and surface.py writes that."""

import pytest
import typer

from desk.app import ROUTES
from padelscout.cli import app
from tests.promises import surface
from warehouse import clock, dbt
from warehouse.settings.operations import BackupSettings


def promised(kind):
    lines = (surface.RELEASED / f"{kind}.txt").read_text().splitlines()
    assert lines
    return lines


def gone(kind, offered):
    return sorted(set(promised(kind)) - set(offered))


@pytest.mark.parametrize("kind", ["commands", "settings", "routes", "analyses"])
def test_none_is_gone(kind):
    assert gone(kind, getattr(surface, kind)()) == []


def test_no_python_name_or_argument_is_gone():
    assert list(surface.broken_python_names(promised("python_names"))) == []


@pytest.mark.slow
def test_no_documented_table_or_column_is_gone(demo):
    with demo.read() as connection:
        assert gone("documented_columns", surface.columns(connection)) == []


def test_a_lost_command_or_flag_is_noticed():
    command = typer.main.get_command(app)
    publish = command.commands["publish"]
    publish.params = [each for each in publish.params if each.name != "rollback"]
    del command.commands["restore"]
    lost = gone("commands", surface.commands(command))
    assert {"padelscout publish --rollback", "padelscout restore"} <= set(lost)
    assert "padelscout publish" not in lost


def test_a_lost_setting_is_noticed(monkeypatch):
    monkeypatch.delitem(BackupSettings.model_fields, "keep")
    assert gone("settings", surface.settings()) == ["backups.keep"]


def test_a_lost_route_is_noticed():
    others = [route for route in ROUTES if route.path != "/queue"]
    assert gone("routes", surface.routes(others)) == ["GET /queue"]


def test_a_lost_column_is_noticed(workspace):
    with workspace.write() as connection:
        connection.execute("create schema catalogue; create table catalogue.rackets (brand text)")
        lost = gone("documented_columns", surface.columns(connection))
    assert {"catalogue.rackets.name", "catalogue.offers"} <= set(lost)
    assert not {"catalogue.rackets.brand", "catalogue.rackets"} & set(lost)


@pytest.mark.parametrize(
    ("module", "name", "changed", "is_broken"),
    [
        (dbt, "PROJECT", None, True),
        (dbt, "build", None, True),
        (dbt, "build", lambda workspace, *, verbose=False: None, True),
        (dbt, "build", lambda workspace, *, at, verbose=False: None, True),
        (dbt, "build", lambda workspace, more, *, at=None, verbose=False: None, True),
        (dbt, "build", lambda workspace, more=1, *, at=None, verbose=False: None, False),
        (dbt, "run", lambda arguments, workspace, **options: None, True),
        (clock, "to_utc", lambda time: None, True),
        (clock, "to_utc", lambda *, moment: None, True),
    ],
)
def test_a_lost_python_name_or_argument_is_noticed(monkeypatch, module, name, changed, is_broken):
    if changed:
        monkeypatch.setattr(module, name, changed)
    else:
        monkeypatch.delattr(module, name)
    broken = surface.broken_python_names(promised("python_names"))
    assert any(line.startswith(f"{module.__name__}: {name}") for line in broken) == is_broken
