"""The daily job's voice, heard by a loopback server. Only its landing step runs, to spare dbt."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from padelscout import daily
from tests.small_shop import add_settings, connect_shop, write_feed
from warehouse import alarms, notifications
from warehouse.errors import PadelScoutError

SECRET = "s3cret-token"


class Listener(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        # Discord's limit, in the field that Discord reads.
        if len(message.get("content", "")) > 2000:
            return self.answer(400)
        if self.server.is_up:
            self.server.messages.append(message)
        return self.answer(200 if self.server.is_up else 404)

    def do_GET(self):
        self.server.pings.append(self.path)
        self.answer(self.server.ping_status)

    def answer(self, status):
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def service(workspace, monkeypatch):
    monkeypatch.setattr(daily, "STEPS", [daily.steps.land_feeds])
    monkeypatch.setattr(daily.summary, "_catalogue", lambda connection: [])
    monkeypatch.setattr(alarms, "CHECKS", [])
    monkeypatch.setattr(notifications, "_PING_PAUSES_SECONDS", (0, 0, 0))
    monkeypatch.setenv("TOKEN", SECRET)
    connect_shop(workspace)
    with listening(workspace) as server:
        yield server


@contextmanager
def listening(workspace):
    with ThreadingHTTPServer(("127.0.0.1", 0), Listener) as server:
        server.messages, server.pings, server.is_up, server.ping_status = [], [], True, 200
        where = f"127.0.0.1:{server.server_port}/${{TOKEN}}"
        add_settings(workspace, f'[notify]\nurls = ["json://{where}"]\nping_url = "http://{where}"')
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_it_speaks_when_trouble_starts_and_ends(workspace, cli, service):
    heard = []
    for count in (4, 1, 2, 4, 4, 1):
        write_feed(workspace, count=count)
        assert cli("daily", workspace=workspace).status == (count < 3)
        heard.append([message["message"][:10] for message in service.messages])
        service.messages.clear()
    assert heard == [[], ["New: shop:"], [], ["Over: shop"], [], ["New: shop:"]]
    assert service.pings == [f"/{SECRET}"] * 6


def test_an_unsent_message_is_sent_next_time(workspace, cli, service, caplog):
    write_feed(workspace, count=1)
    service.is_up = False
    result = cli("daily", workspace=workspace)
    assert "No notification could be sent" in result.err
    assert SECRET not in result.text + caplog.text
    assert service.pings == []
    service.is_up = True
    cli("daily", workspace=workspace)
    assert "minimum" in service.messages[0]["message"]


@pytest.mark.parametrize("error", [PadelScoutError("It broke."), OSError(28, "Full"), KeyError(1)])
def test_a_failed_job_speaks_once_and_leaves_the_switch_alone(workspace, cli, service, error):
    def fail(morning):
        raise error

    reached = []
    daily.STEPS += [fail, reached.append]
    for _ in range(2):
        assert cli("daily", workspace=workspace).status == 1
    assert (len(service.messages), service.pings, reached) == (1, [], [])
    assert "The last daily job failed" in cli("status", workspace=workspace).out
    daily.STEPS.remove(fail)
    assert cli("daily", workspace=workspace).status == 0
    assert service.messages[1]["title"] == "PadelScout: all is well again"


def test_a_damaged_warehouse_is_announced(workspace, cli, service):
    workspace.database.write_bytes(b"not a database" * 1000)
    result = cli("daily", workspace=workspace)
    assert (result.status, service.pings) == (1, [])
    assert "padelscout restore" in service.messages[0]["message"]


def test_backups_are_kept_and_one_that_fails_is_trouble(workspace, cli, service):
    add_settings(workspace, '[backups]\nfolder = "kept"')
    (workspace.root / "kept").write_text("in the way")
    assert cli("daily", workspace=workspace).status == 1
    assert "kept" in service.messages[0]["message"]
    (workspace.root / "kept").unlink()
    assert cli("daily", workspace=workspace).status == 0
    assert len(list((workspace.root / "kept").iterdir())) == 1


def test_a_failing_switch_is_retried_and_keeps_its_secret(workspace, cli, service):
    service.ping_status = 503
    result = cli("daily", workspace=workspace)
    assert (result.status, len(service.pings)) == (1, 3)
    assert "503" in result.err
    assert SECRET not in result.text


def test_the_addresses_can_be_tried(workspace, cli, service, monkeypatch):
    assert cli("status", "--test-notification", workspace=workspace).status == 0
    assert len(service.messages) == 1
    monkeypatch.delenv("TOKEN")
    assert "TOKEN is not set" in cli("status", "--test-notification", workspace=workspace).err


def test_another_currency_is_announced_once(workspace, cli, service):
    write_feed(workspace, count=4)
    assert cli("daily", workspace=workspace).status == 0
    settings = workspace.settings_file.read_text().replace('currency = "EUR"', "")
    workspace.settings_file.write_text(f'currency = "GBP"\n{settings}')
    for _ in range(2):
        assert cli("daily", workspace=workspace).status == 1
    assert [told["message"].count("Set currency") for told in service.messages] == [1]


def test_a_long_message_reaches_discord_whole(workspace, cli, service, monkeypatch):
    lines = [f"Trouble {n:03} with *shop_{n}* and its [feed] of palas ñ." for n in range(150)]

    def fail(morning):
        raise PadelScoutError(" ".join(lines))

    daily.STEPS.append(fail)
    stand_in = f"http://127.0.0.1:{service.server_port}"
    monkeypatch.setattr("apprise.plugins.discord.NotifyDiscord.notify_url", stand_in)
    settings = re.sub(
        r"json://[^\"]+", f"discord://{'1' * 18}/{'t' * 64}", workspace.settings_file.read_text()
    )
    workspace.settings_file.write_text(settings)
    assert "No notification" not in cli("daily", workspace=workspace).text
    parts = [message["content"].partition("\r\n")[2] for message in service.messages]
    assert len(parts) > 3
    assert "".join(lines).replace(" ", "") in re.sub(r"[\s\\]", "", "".join(parts))
