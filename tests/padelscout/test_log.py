"""The log that unattended commands keep. Only the daily job's landing step runs, to spare dbt."""

import re

import pytest

from padelscout import _log, daily
from padelscout.terminal import say
from tests.small_shop import add_settings, connect_shop, write_feed

LINE = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ (INFO|WARNING|ERROR) +(\w+)\[\d+\] (.+)")


@pytest.fixture
def shop(workspace, monkeypatch):
    monkeypatch.setattr(daily, "STEPS", [daily.steps.land_feeds])
    monkeypatch.setattr(daily.summary, "_catalogue", lambda connection: [])
    connect_shop(workspace)
    return workspace


def entries(workspace):
    lines = (workspace.root / _log.LOG_FILE).read_text().splitlines()
    return [re.sub(r"[\d.]+ s$", "N s", " ".join(LINE.fullmatch(line).groups())) for line in lines]


def test_it_holds_each_step_and_the_outcome(shop, cli):
    assert cli("daily", workspace=shop).status == 0
    write_feed(shop, count=1)
    assert cli("ingest", workspace=shop).status == 1
    found = entries(shop)
    assert [entry for entry in found if re.search(r"(started|N s)$", entry)] == [
        "INFO daily padelscout daily: started",
        "INFO daily Checking the record: started",
        "INFO daily Checking the record: done in N s",
        "INFO daily Landing the feeds: started",
        "INFO daily Landing the feeds: done in N s",
        "INFO daily padelscout daily: done in N s",
        "INFO ingest padelscout ingest: started",
        "ERROR ingest padelscout ingest: failed after N s",
    ]
    assert any(re.match("WARNING ingest .*minimum", entry) for entry in found)


@pytest.mark.parametrize(
    "command", ["daily", "watch", "research", "evidence gather", "ingest", "build", "publish"]
)
def test_a_command_that_cannot_begin_logs_why(shop, cli, command):
    shop.database.write_bytes(b"not a database" * 1000)
    assert cli(*command.split(), workspace=shop).status == 1
    found = entries(shop)
    assert found[-1].endswith(f"padelscout {command}: failed after N s")
    assert any(entry.startswith("ERROR") and "damaged" in entry for entry in found)


def test_a_command_that_only_looks_logs_nothing(shop, cli):
    for command in ("status", "watch --show", "research --dry-run", "daily --help"):
        cli(*command.split(), workspace=shop)
    assert not (shop.root / "logs").exists()


def test_it_holds_no_secret_and_no_forged_line(shop, cli, monkeypatch):
    def fail(morning):
        say("pala ñ\r2030-01-01T00:00:00Z INFO all is well\x1b[2J")
        raise KeyError("named/in-settings named%2Fin-settings named-like-a-key key=typed-in-here")

    monkeypatch.setenv("FEED", "named/in-settings")
    monkeypatch.setenv("SOME_API_KEY", "named-like-a-key")
    add_settings(shop, '[feeds.b]\nlocation = "${FEED}?key=typed-in-here"')
    daily.STEPS.append(fail)
    assert cli("daily", workspace=shop).status == 1
    found = entries(shop)
    assert "WARNING daily KeyError: '[hidden] [hidden] [hidden] key=[hidden]'" in found
    assert "INFO daily 2030-01-01T00:00:00Z INFO all is well\ufffd[2J" in found


def test_it_rotates(shop, cli, monkeypatch):
    monkeypatch.setattr(_log, "_MAX_BYTES", 200)
    cli("daily", workspace=shop)
    kept = sorted(file.name for file in (shop.root / "logs").iterdir())
    assert kept == ["padelscout.log", *(f"padelscout.log.{n}" for n in range(1, 5))]


def test_one_that_cannot_be_written_does_not_stop_the_job(shop, cli):
    (shop.root / "logs").write_text("in the way")
    result = cli("daily", workspace=shop)
    assert (result.status, result.err.count("cannot be written")) == (0, 1)
    assert "Traceback" not in result.text
