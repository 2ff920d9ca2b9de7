import json
from datetime import timedelta

import pytest

from tests.small_shop import add_settings, connect_shop, land, select
from warehouse import alarms, clock
from warehouse.builds import last_build
from warehouse.daily_events import record_daily_event


def record_build(workspace, event):
    with workspace.write() as connection:
        connection.execute(
            "insert into raw.build_events select count(*) + 1, '', ?, ? from raw.build_events",
            [event, clock.now()],
        )
        assert last_build(connection).state == event


@pytest.fixture
def healthy(workspace, monkeypatch):
    # The other checks read derived tables, and are tested beside their models.
    monkeypatch.setattr(alarms, "CHECKS", [alarms.unfinished_build])
    connect_shop(workspace)
    record_build(workspace, "passed")
    record_daily_event(workspace, "passed")
    return workspace


@pytest.fixture
def status(cli):
    def run(workspace):
        result = cli("status", "--format", "json", workspace=workspace)
        facts = json.loads(result.out)
        assert result.status == bool(facts["alarms"])
        return {alarm["key"]: alarm["message"] for alarm in facts["alarms"]}

    return run


def let_time_pass(monkeypatch, **span):
    later = clock.now() + timedelta(**span)
    monkeypatch.setattr(clock, "now", lambda: later)


def test_a_new_workspace_says_what_to_do(workspace, status):
    assert status(workspace).keys() == {"daily", "no feeds", "build"}


def test_a_catalogue_that_no_feed_may_start_is_an_alarm(healthy, status):
    land(healthy)
    settings = healthy.settings_file
    settings.write_text(settings.read_text().replace("may_create = true", ""))
    assert status(healthy).keys() == {"no trusted feed"}


def test_a_run_dated_ahead_says_how_to_take_it_back(healthy, capsys):
    assert land(healthy) == 0
    assert "void" not in capsys.readouterr().err
    assert land(healthy, days_ago=-300, price=189) == 0
    assert "`padelscout void 2`" in capsys.readouterr().err


def test_all_is_well(healthy, cli):
    land(healthy, days_ago=3, count=3)
    land(healthy, days_ago=2, count=1)
    land(healthy, days_ago=1)
    land(healthy)
    result = cli("status", workspace=healthy)
    assert result.status == 0
    assert "··········▆·██  ok" in result.out
    assert "Nothing needs you." in result.out


def test_silence_is_judged_by_the_real_clock(healthy, status, monkeypatch):
    land(healthy)
    let_time_pass(monkeypatch, hours=25)
    assert status(healthy) == {}
    let_time_pass(monkeypatch, hours=2)
    assert "has not run since" in status(healthy)["daily"]
    assert status(healthy).keys() == {"daily"}
    let_time_pass(monkeypatch, days=3)
    assert "unconfirmed" in status(healthy)["feed shop"]


def test_the_schedule_may_be_slower(healthy, status, monkeypatch):
    land(healthy)
    add_settings(healthy, "[daily]\nmax_silent_hours = 50")
    let_time_pass(monkeypatch, hours=49)
    assert status(healthy) == {}


def test_a_feed_that_never_ran_then_failed_then_landed(healthy, status):
    assert "never run" in status(healthy)["feed shop"]
    land(healthy, count=1)
    assert "minimum" in status(healthy)["feed shop"]
    land(healthy)
    assert status(healthy) == {}


def test_a_failed_backfill_is_not_todays_trouble(healthy, status):
    land(healthy)
    land(healthy, days_ago=30, count=1)
    assert status(healthy) == {}


def test_a_feed_that_repeats_itself(healthy, status):
    for days_ago in (15, 1, 0):
        land(healthy, days_ago=days_ago)
    assert "has not changed since" in status(healthy)["feed shop"]


def test_a_voided_run_is_not_a_good_one(healthy, cli, status):
    land(healthy, days_ago=5)
    land(healthy, price=189)
    [run] = select(healthy, "select max(run_id) as id from raw.runs")
    assert cli("void", run["id"], workspace=healthy).status == 0
    assert "unconfirmed" in status(healthy)["feed shop"]


def test_a_job_that_began_is_trouble_only_once_it_is_dead(healthy, status):
    land(healthy)
    record_daily_event(healthy, "started")
    with healthy.lock("daily"):
        assert status(healthy) == {}
    assert "did not finish" in status(healthy)["daily"]


@pytest.mark.parametrize("event", ["started", "failed", "partial"])
def test_a_build_that_did_not_pass(healthy, status, event):
    land(healthy)
    record_build(healthy, event)
    assert "mixture" in status(healthy)["build"]


def test_a_check_that_cannot_see_is_an_alarm(healthy, status):
    land(healthy)
    alarms.CHECKS.append(lambda connection, now: connection.execute("from catalogue.gone"))
    assert "missing" in status(healthy)["build"]


def set_currency(workspace, currency):
    lines = workspace.settings_file.read_text().splitlines()
    kept = [line for line in lines if not line.startswith("currency")]
    workspace.settings_file.write_text("\n".join([f'currency = "{currency}"', *kept]))


def test_another_currency_is_one_alarm(healthy, cli, status):
    land(healthy)
    set_currency(healthy, "GBP")
    assert status(healthy).keys() == {"currency"}
    assert 'Set currency = "EUR" again' in status(healthy)["currency"]
    assert cli("daily", workspace=healthy).status == 1
    assert status(healthy).keys() == {"daily"}
    assert 'Set currency = "EUR" again' in status(healthy)["daily"]


def test_a_clock_that_went_back(healthy, status, monkeypatch):
    land(healthy, days_ago=1)
    land(healthy, price=189)
    let_time_pass(monkeypatch, hours=-1)
    assert status(healthy) == {}
    let_time_pass(monkeypatch, hours=-4)
    assert status(healthy).keys() == {"clock"}
    assert "Set the clock right" in status(healthy)["clock"]


@pytest.mark.parametrize("days_ahead", [0, 300])
def test_an_upgrade_needs_a_build(healthy, status, days_ahead):
    land(healthy)
    with healthy.write() as connection:
        connection.execute(
            "update raw.migrations set applied_at = ? where version > 1",
            [clock.now() + timedelta(days=days_ahead)],
        )
    if not days_ahead:
        assert "since the upgrade. Run `padelscout build`" in status(healthy)["build"]
    record_build(healthy, "passed")
    assert status(healthy) == {}
