from contextlib import ExitStack
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

from ingest import fetch
from ingest.bodies import Body
from ingest.items import read_feed
from ingest.ledger import sightings
from ingest.locations import Location
from ingest.runs import ingest_files
from tests.ingest.loopback import loopback
from tests.ingest.shops import configure, put, query
from warehouse import connections
from warehouse.settings.feeds import FeedSettings


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """read(bytes, **settings) is (the items as they would land, the findings). It is far quicker
    than landing, and is for the rules of reading alone."""
    folder = tmp_path_factory.mktemp("read")

    def run(body, **settings):
        (file := folder / "feed").write_bytes(body.encode() if isinstance(body, str) else body)
        feed = FeedSettings(location="feed", **settings)
        reading = read_feed([Body.of(file)], "shop", feed, "EUR", Location(file), folder)
        items = reading.items.with_row_index("item_id")
        documents = [row for t in reading.spool.documents(items, "shop") for row in t.to_pylist()]
        offers = sightings(items, 1).to_dicts()
        rows = [document | offer for document, offer in zip(documents, offers, strict=True)]
        return rows, reading.findings

    return run


@pytest.fixture
def land(workspace, tmp_path):
    """land(bytes, day=N) lands a dated file as the feed `shop`, and gives its Run."""
    configure(workspace, shop={})

    def run(body, day=1, **options):
        (file := tmp_path / "saved feed").write_bytes(body)
        at = datetime(2026, 3, 1) + timedelta(days=day - 1)
        [landed] = ingest_files(workspace, "shop", file, at=at, **options)
        return landed

    return run


@pytest.fixture
def ingested(workspace, cli):
    """ingested(body, **settings) runs `ingest` once, and gives what the record then holds."""

    def run(body, **settings):
        configure(workspace, shop=settings)
        put(workspace, "shop", body.encode() if isinstance(body, str) else body)
        cli("ingest", "shop", workspace=workspace)
        with workspace.read() as connection:
            joined = "from raw.sightings inner join raw.items using (item_id) order by item_id"
            items = connections.rows(connection, joined)
        [(message,)] = query(workspace, "select message from raw.runs")
        set_aside = dict(query(workspace, "select rule, item_count from raw.set_aside"))
        return SimpleNamespace(items=items, message=message, set_aside=set_aside)

    return run


@pytest.fixture
def serve(monkeypatch):
    """serve(answer) starts a loopback shop. answer(request) gives (status, body[, headers])."""
    monkeypatch.setattr(fetch, "RETRY_WAITS", (0.01, 0.01, 0.01))
    with ExitStack() as stack:
        yield lambda answer: stack.enter_context(loopback(answer))
