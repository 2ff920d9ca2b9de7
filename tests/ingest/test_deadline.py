"""No server can hold a fetch for ever, however it spends the time."""

import threading

import pytest

from ingest import limits
from tests.ingest.sample_feeds import rackets, table
from tests.ingest.shops import configure, put

STATUS = b"HTTP/1.1 200 OK\r\n"


@pytest.fixture
def dripping():
    over = threading.Event()

    def answer_with(opening):
        def answer(request):
            request.wfile.write(opening)
            while not over.wait(0.01):
                request.wfile.write(b"x")

        return answer

    yield answer_with
    over.set()


def ingest_before_another(workspace, cli, **settings):
    configure(workspace, slow=settings, next={})
    put(workspace, "next", table(rackets(1)))
    result = cli("ingest", workspace=workspace)
    assert "next: landed" in result.out
    return result.err


def test_headers_must_be_whole_within_the_time_out(workspace, cli, serve, dripping):
    url = serve(dripping(STATUS + b"Slow: ")).url
    trouble = ingest_before_another(workspace, cli, location=url, timeout_seconds=0.1)
    assert "did not answer within timeout_seconds" in trouble


@pytest.mark.parametrize("feed_format", ["table", "shopify"])
@pytest.mark.parametrize("opening", [STATUS + b"Slow: ", STATUS + b"\r\n", None])
def test_one_deadline_covers_headers_bodies_and_waits(
    workspace, cli, serve, dripping, monkeypatch, opening, feed_format
):
    monkeypatch.setattr(limits, "DOWNLOAD_SECONDS", 0.3)
    shop = serve(dripping(opening) if opening else lambda _: (429, b"", {"Retry-After": 100}))
    trouble = ingest_before_another(workspace, cli, location=shop.url, format=feed_format)
    assert "seconds to download" in trouble
