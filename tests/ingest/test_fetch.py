import gzip
import logging
import threading
import time

import pytest

from ingest import limits
from ingest.runs import ingest_feeds
from tests.ingest.sample_feeds import rackets, shopify_product, table
from tests.ingest.shops import configure, query, sizes

FEED = table(rackets(3))
KEY = "s3cr3t-Key_4711"


def run_once(workspace, location, **settings):
    configure(workspace, shop={"location": location, **settings})
    [run] = ingest_feeds(workspace)
    return run


def in_turn(*answers):
    remaining = list(answers)
    return lambda request: remaining.pop(0) if len(remaining) > 1 else remaining[0]


def test_feeds_download_side_by_side_and_land_in_their_order(workspace, serve):
    together = threading.Barrier(3, timeout=60)

    def answer(request):
        together.wait()
        return (404, b"") if request.route == "/b" else (200, FEED)

    shop = serve(answer)
    configure(workspace, **{key: {"location": f"{shop.url}/{key}"} for key in "cba"})
    assert [(run.run_id, run.retailer, run.status) for run in ingest_feeds(workspace)] == [
        (1, "c", "landed"),
        (2, "b", "failed"),
        (3, "a", "landed"),
    ]


def test_passing_trouble_is_tried_again_after_the_wait_that_was_asked(workspace, serve):
    answers = in_turn(
        (503, b""),
        (200, FEED[:20], {"Content-Length": len(FEED)}),
        (429, b"", {"Retry-After": "1"}),
        (302, b"", {"Location": "/moved"}),
        (200, gzip.compress(FEED), {"Content-Encoding": "gzip"}),
    )
    times = []
    shop = serve(lambda request: times.append(time.monotonic()) or answers(request))
    assert run_once(workspace, shop.url).item_count == 3
    assert times[3] - times[2] >= 1


@pytest.mark.parametrize(
    ("answer", "requests", "message"),
    [
        ((500, b""), 4, "answered 500 Internal Server Error, in 4 tries"),
        ((403, b""), 1, "Check the key"),
        ((304, b""), 1, "answered 304"),
        ((429, b"", {"Retry-After": "86400"}), 1, "a wait of 86,400 seconds"),
        ((429, b"", {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}), 1, "a wait of"),
        ((302, b"", {"Location": "/again"}), 10, "redirected more than"),
        ((200, gzip.compress(FEED)[:-12], {"Content-Encoding": "gzip"}), 4, "broke off"),
        ((200, b"", {"Content-Length": 10**12}), 1, "bytes downloaded"),
        ((200, gzip.compress(b"x" * 10**6), {"Content-Encoding": "gzip"}), 1, "bytes downloaded"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_lasting_trouble_fails_the_run(workspace, serve, monkeypatch, answer, requests, message):
    monkeypatch.setattr(limits, "DOWNLOADED_BYTES", 100_000)
    shop = serve(lambda request: answer)
    assert message in run_once(workspace, shop.url).message
    assert len(shop.requests) == requests
    assert sizes(workspace) == (1, 0, 0, 0)


def test_a_silent_server_times_out(workspace, serve):
    over = threading.Event()
    shop = serve(lambda request: over.wait(60) and (200, FEED))
    assert "did not answer" in run_once(workspace, shop.url, timeout_seconds=0.05).message
    over.set()


def test_not_modified_repeats_the_last_good_run_of_the_same_address_and_settings(workspace, serve):
    def answer(request):
        is_known = request.headers["If-None-Match"] == '"v1"'
        return (304, b"") if is_known else (200, FEED, {"ETag": '"v1"'})

    shop = serve(answer)
    runs = [
        *(run_once(workspace, shop.url) for _ in range(3)),
        run_once(workspace, shop.url + "/elsewhere"),
        run_once(workspace, shop.url + "/elsewhere", decimal_mark=","),
    ]
    assert [run.sightings_run_id for run in runs] == [1, 1, 1, 1, 5]
    asked = ["If-None-Match" in request.headers for request in shop.requests]
    assert asked == [False, True, True, False, False]


def test_shopify_is_read_page_by_page_until_one_is_empty(workspace, serve):
    products = [shopify_product(row, number) for number, row in enumerate(rackets(3))]
    shop = serve(
        lambda request: (200, {"products": products[int(request.query["page"]) - 1 :][:1]})
    )
    assert run_once(workspace, f"{shop.url}/es/collections/palas", format="shopify").item_count == 3
    asked = {"currency": "EUR"}
    assert [(request.route, request.query) for request in shop.requests] == [
        *(
            ("/es/collections/palas/products.json", asked | {"limit": "250", "page": page})
            for page in "1234"
        ),
        ("/es/cart.js", asked),
    ]
    assert query(workspace, "select min(url) from raw.items") == [(f"{shop.url}/es/products/s0",)]


@pytest.mark.parametrize(("step", "message"), [(0, "repeats an earlier page"), (1, "3 pages")])
def test_pages_that_never_end_fail_the_run(workspace, serve, monkeypatch, step, message):
    monkeypatch.setattr(limits, "PAGES", 3)
    shop = serve(lambda request: (200, {"products": [{"id": step * int(request.query["page"])}]}))
    assert message in run_once(workspace, shop.url, format="shopify").message


def test_an_unset_variable_fails_its_own_feed(workspace):
    assert "NO_SUCH_KEY" in run_once(workspace, "feeds/${NO_SUCH_KEY}.csv").message


@pytest.mark.parametrize("tail", ["/apikey/{}/feed", "/feed?token={}", "/${{SHOP_KEY}}"])
def test_a_key_reaches_no_message_log_or_table(workspace, serve, cli, caplog, monkeypatch, tail):
    monkeypatch.setenv("SHOP_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    echoing = rackets(2, url=f"https://shop.example/?k={KEY}", description=f"For {KEY}")
    shop = serve(
        in_turn(
            (401, f"Bad key {KEY}".encode()),
            (200, f"error,the key {KEY} has expired\n".encode()),
            (302, b"", {"Location": f"gopher://127.0.0.1/{KEY}"}),
            (200, table([*echoing, echoing[0] | {"price": KEY}]), {"ETag": KEY}),
        )
    )
    configure(workspace, shop={"location": shop.url + tail.format(KEY)})
    printed = "".join(cli("ingest", workspace=workspace).text for _ in range(4))
    assert printed.count("failed") == 3
    assert "landed, 2 items" in printed
    assert KEY in shop.requests[0].path
    tables = [query(workspace, f"from raw.{name}") for name in ("runs", "items", "set_aside")]
    assert KEY not in printed + caplog.text + repr(tables)
