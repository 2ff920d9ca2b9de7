"""The catalogue's lane, the notification, and a run that meets trouble."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest

from research.llm.scripted import ScriptedServer, Status
from research.watch import morning
from tests.small_shop import add_settings
from tests.watch.world import BUSY_DAY, LAB, LAST_DAY, review, rss, sitemap

pytestmark = pytest.mark.slow


@pytest.fixture
def messages(watcher):
    heard = []

    class Listener(BaseHTTPRequestHandler):
        def do_POST(self):
            heard.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Listener) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        add_settings(
            watcher.workspace, f'[notify]\nurls = ["json://127.0.0.1:{server.server_port}"]'
        )
        yield heard
        server.shutdown()


def test_the_catalogues_changes_are_told_once_even_if_the_model_fails(watcher, messages):
    add_settings(watcher.workspace, '[watch.skip]\ncatalogue = ["Junior"]')
    watcher.watches("lab", "feed", f"{LAB}/feed")
    watcher.web.pages[f"{LAB}/feed"] = rss({f"{LAB}/old": ("Old", -100)})
    with ScriptedServer(lambda asked: Status(401)) as server:
        add_settings(watcher.workspace, server.toml)
        first = watcher.on(BUSY_DAY - 1)
        watcher.web.pages[f"{LAB}/feed"] = rss({f"{LAB}/junior": ("Junior test", BUSY_DAY)})
        watcher.web.pages[f"{LAB}/junior"] = review("Altavo Solano Junior 2025")
        busy = watcher.on(BUSY_DAY)
        status = watcher.run("status").out
        watcher.web.pages[f"{LAB}/feed"] = rss({})
        last = watcher.on(LAST_DAY)

    assert {item["title"]: item["rule"] for item in watcher.items("listed_run_id = 2")} == {
        "Junior test": None,
        "Brontia Tormenta Woman 2025 is new, at Globo Alto": None,
        "Dejada Outlet no longer lists Corvane": None,
        "Brontia Tormenta Junior 2025 is new, at Globo Alto": "skip_word",
        "Corvane Halcyon Light 2025 is new, at Late Arrival": "baseline",
        "Altavo Solano 2025 fell 15% to 170.00 EUR at Globo Alto": "no_longer_true",
    }
    assert (first.status, busy.status, last.status, server.count()) == (0, 1, 0, 1)
    assert "Alarm for lab: Its newest entry is dated 2024-11-22." in first.out
    assert "Alarm for lab" not in busy.out
    assert "Alarm for lab: It loads, but lists nothing." in last.out
    assert busy.out.count("[unjudged]") == 3
    assert "The model failed." in busy.out
    assert "The watch has not finished a run since" in status
    [message] = messages
    assert message["title"] == "PadelScout watch: 3 changes"
    assert "- Dejada Outlet no longer lists Corvane [unjudged]" in message["message"]
    assert "only goes forward" in watcher.on(BUSY_DAY).err


def test_an_outage_or_a_crash_loses_nothing(watcher, messages, monkeypatch):
    watcher.watches("lab", "sitemap", f"{LAB}/sitemap.xml")
    pages = watcher.web.pages
    pages[f"{LAB}/sitemap.xml"] = sitemap({f"{LAB}/about": 1})
    watcher.on(1)
    pages[f"{LAB}/sitemap.xml"] = httpx.Response(500)
    with watcher.workspace.write() as connection:
        connection.execute("insert into raw.build_events values (98, 'a', 'failed', now())")
    blind = [watcher.on(6), watcher.on(7)]
    with watcher.workspace.write() as connection:
        connection.execute("insert into raw.build_events values (99, 'b', 'passed', now())")
    pages[f"{LAB}/sitemap.xml"] = sitemap({f"{LAB}/about": 1, f"{LAB}/test": 2})
    pages[f"{LAB}/test"] = review("Corvane Halcyon 2025", dated=2)

    def stop(*arguments):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(morning, "judge", stop)
        assert "No space left" in watcher.on(20).err
    watcher.on(21)

    assert all("nothing could be seen" in said.out for said in blind)
    assert "The catalogue: The last build failed" in blind[0].out
    assert [message["title"].partition(": ")[2] for message in messages] == [
        "nothing could be seen",
        "2 changes",
    ]
    found = watcher.items("is_reported")
    assert [(one["finding"], one["listed_run_id"], one["settled_run_id"]) for one in found] == [
        ("price_drop", 4, 5),
        ("racket_page", 4, 5),
    ]
    assert watcher.fetched == [f"{LAB}/sitemap.xml"]
    assert "no finished run 4" in watcher.run("watch", "--run", 4).err
