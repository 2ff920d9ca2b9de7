"""A clock that went back records nothing, and one that was ahead locks nothing."""

from datetime import timedelta

import pytest

from tests.ingest.sample_feeds import rackets, table
from tests.ingest.shops import configure, land_days, put, query
from warehouse import clock
from warehouse.feed_runs import RUNS

REFUSAL = "Set the clock right"


@pytest.fixture
def move_clock(workspace, cli, monkeypatch):
    """The workspace has one run, made by the true clock."""
    configure(workspace, shop={})
    put(workspace, "shop", table(rackets(2)))
    cli("ingest", workspace=workspace)
    now = clock.now
    return lambda **span: monkeypatch.setattr(clock, "now", lambda: now() + timedelta(**span))


def test_a_clock_that_went_back_is_refused(workspace, cli, move_clock):
    move_clock(days=-365)
    from_file = ["ingest", "shop", "--file", workspace.root / "feeds/shop"]
    for command in (["ingest"], from_file, ["build"], ["publish"]):
        assert REFUSAL in cli(*command, workspace=workspace).err
    assert query(workspace, "select count(*) from raw.runs") == [(1,)]


def test_the_daily_job_tells_the_operator_and_does_no_more(workspace, cli, move_clock, monkeypatch):
    told = []
    monkeypatch.setattr("padelscout.daily.reporting.notify", lambda *note: told.append(note[-1]))
    move_clock(days=-2)
    assert cli("daily", workspace=workspace).status == 1
    assert [REFUSAL in message for message in told] == [True]
    assert query(workspace, "from raw.daily_events") == []
    assert query(workspace, "from raw.build_events") == []


def test_a_small_correction_passes(workspace, cli, move_clock):
    move_clock(hours=-1)
    assert cli("ingest", workspace=workspace).status == 0


def test_dated_runs_still_land_and_do_not_vouch_for_the_clock(workspace, cli, move_clock):
    move_clock(days=-365)
    assert cli("ingest", "--at", "2020-05-01", workspace=workspace).status == 0
    assert land_days(cli, workspace, [table(rackets(3))]).status == 0
    assert REFUSAL in cli("ingest", workspace=workspace).err


def test_a_clock_that_was_ahead_can_be_trusted_again(workspace, cli, move_clock):
    move_clock(days=3650)
    put(workspace, "shop", table(rackets(3)))
    cli("ingest", workspace=workspace)
    cli("ingest", "--at", "2020-05-01", workspace=workspace)
    move_clock()
    assert "--trust-clock" in cli("ingest", workspace=workspace).err
    assert "dated ahead: 2." in cli("ingest", "--trust-clock", workspace=workspace).out
    assert cli("ingest", workspace=workspace).status == 0
    good = f"select run_id from {RUNS} where is_good order by place"
    assert query(workspace, good) == [(3,), (1,), (4,), (5,)]
