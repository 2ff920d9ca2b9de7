"""A shop that is read by its pages, from one morning to the next."""

import itertools
import threading
from datetime import datetime, timedelta

import pytest

from ingest import limits
from ingest.runs import ingest_feeds
from tests.ingest.shops import configure, query
from tests.ingest.web_shops import PageShop, page, product_page, sitemap
from warehouse._refresh import refresh

FIRST_DAY = datetime(2026, 3, 1, 6)
MODELS = ["Equation", "Nerbo", "Tempo", "Quantum", "Ventus", "Titanium", "Stinger", "Attraction"]


def racket(number, price="199.95"):
    return product_page(f"Pala Nox {MODELS[number]} 2026", f"P{number}", price)


def rackets(count):
    return {f"/p{number}": racket(number) for number in range(count)}


@pytest.fixture
def waits(monkeypatch):
    """The pauses that the crawl asks for, which it is spared."""
    asked = []

    class Stop(threading.Event):
        def wait(self, seconds=None):
            asked.append(seconds)

    monkeypatch.setattr("ingest.runs.threading", type("threading", (), {"Event": Stop}))
    return asked


@pytest.fixture
def crawling(serve, waits):
    """crawling(workspace, shop, **settings) gives a function that runs the next morning."""

    def start(workspace, shop, **settings):
        server, days = serve(shop), itertools.count()
        feed = {"format": "pages", "location": f"{server.url}/1_index.xml", "may_create": True}
        configure(workspace, shop=feed | settings)

        def morning():
            server.requests.clear()
            morning.at = FIRST_DAY + timedelta(days=next(days))
            [run] = ingest_feeds(workspace, at=morning.at)
            morning.asked = [r.route for r in server.requests if r.route in shop.pages]
            return run

        morning.server = server
        return morning

    return start


@pytest.mark.slow
def test_only_a_page_that_is_gone_ends_its_offer(new_workspace, tmp_path, crawling):
    workspace, shop = new_workspace(tmp_path / "w"), PageShop(rackets(8))
    morning = crawling(workspace, shop)
    assert morning().item_count == 8
    shop.pages |= {
        "/p0": (500, b""),
        "/p1": page("We will be back soon"),
        "/p2": (302, b"", {"Location": "/"}),
        "/p3": (410, b""),
        "/p4": (301, b"", {"Location": "/"}),
        "/p5": (301, b"", {"Location": "/new"}),
        "/new": racket(5, "189.95"),
    }
    shop.unlisted = {"/p6"}

    run = morning()
    refresh(workspace, at=morning.at)

    assert "1 page not read: the shop answered 500 (/p0)" in run.message
    assert sorted(shop.unchanged) == ["/p6", "/p7"]
    assert query(
        workspace,
        """select offers.sku, status, day(last_seen_at), count(day), best.price::double
        from catalogue.offers left join catalogue.daily_prices using (listing_id)
        left join catalogue.best_prices as best using (listing_id) group by all order by 1""",
    ) == [
        *((f"P{number}", "unconfirmed", 1, 1, None) for number in range(3)),
        *((f"P{number}", "stale", 1, 1, None) for number in (3, 4)),
        ("P5", "live", 2, 2, 189.95),
        *((f"P{number}", "live", 2, 2, 199.95) for number in (6, 7)),
    ]


@pytest.mark.slow
def test_a_crawl_past_its_budget_goes_on_the_next_day(new_workspace, tmp_path, crawling):
    workspace, shop = new_workspace(tmp_path / "w"), PageShop(rackets(6))
    morning = crawling(workspace, shop, max_pages=2, max_silent_days=2)
    runs, asked = zip(*((morning(), morning.asked) for _ in range(3)), strict=True)
    shop.pages["/p0"] = racket(0, "79.95")
    morning()
    shop.pages["/p2"] = racket(2, "189.95")
    morning()

    refresh(workspace, at=datetime(2026, 3, 5, 12))

    assert asked == (["/p0", "/p1"], ["/p2", "/p3"], ["/p4", "/p5"])
    assert [run.item_count for run in runs] == [2, 4, 6]
    assert "4 pages left for the next run: max_pages was reached" in runs[0].message
    states = "select status, day(last_seen_at), is_price_suspect from catalogue.offers order by sku"
    assert query(workspace, states) == [
        # A later run changed elsewhere, but it did not look at this price again.
        ("live", 4, True),
        ("live", 4, False),
        *[("live", 5, False)] * 2,
        *[("unconfirmed", 3, False)] * 2,
    ]


def test_a_crawl_stops_when_its_time_is_up(workspace, crawling, monkeypatch):
    shop = PageShop(rackets(8))
    clock = type("time", (), {"monotonic": lambda: len(morning.server.requests)})
    monkeypatch.setattr("ingest._crawl.crawling.time", clock)
    morning = crawling(workspace, shop, crawl_seconds=6)

    assert "5 pages left for the next run: crawl_seconds was reached" in morning().message
    assert morning().item_count == 6


def test_what_a_void_or_refused_run_read_is_not_remembered(workspace, crawling, cli):
    shop = PageShop(rackets(7))
    morning = crawling(workspace, shop)
    morning()
    shop.pages["/p0"] = racket(0, "165.25")
    assert cli("void", morning().run_id, "--reason", "no tax", workspace=workspace).status == 0
    shop.pages |= {f"/p{number}": racket(number, "19995") for number in range(7)}
    assert morning().cause == "prices_jumped"
    shop.pages = rackets(7) | {"/p0": (500, b"")}

    run = morning()

    remembered = f"""select price::double, read_in_run_id from raw.sightings
        where run_id = {run.run_id} and is_page_unread"""
    assert query(workspace, remembered) == [(199.95, 1)]


def test_it_obeys_robots_stays_on_the_host_and_says_who_it_is(workspace, crawling, serve, waits):
    other = serve(lambda request: (200, racket(7).encode()))
    shop = PageShop(rackets(2), robots="User-agent: PadelScout\nDisallow: /private\nCrawl-delay: 7")
    shop.pages |= {
        "/private/p": racket(2),
        "/inward": (302, b"", {"Location": "/private/p"}),
        "/outward": (302, b"", {"Location": f"{other.url}/p"}),
        "/nowhere": (302, b"", {"Location": "http://[::x/"}),
        "/circle": (302, b"", {"Location": "/circle"}),
    }
    shop.foreign = [f"{other.url}/q", "javascript:alert(1)", "http://[x"]
    morning = crawling(workspace, shop)

    run = morning()

    assert (run.item_count, other.requests) == (2, [])
    assert "1 page not asked for: robots.txt forbids it" in run.message
    assert not {"/private/p", "/post-sitemap.xml"} & {r.route for r in morning.server.requests}
    assert {request.headers["User-Agent"] for request in morning.server.requests} == {"PadelScout"}
    assert len(waits) == len(morning.server.requests) - 1
    assert all(1 < wait <= 7 for wait in waits)


def test_it_waits_as_long_as_it_is_asked_or_until_the_next_run(workspace, crawling, waits):
    answers = iter([(429, b"", {"Retry-After": 30}), racket(1), racket(1)])
    shop = PageShop(rackets(5))
    shop.pages |= {"/p1": lambda request: next(answers), "/p2": (503, b"", {"Retry-After": 3600})}
    morning = crawling(workspace, shop)

    run = morning()

    assert morning.asked == ["/p0", "/p1", "/p1", "/p2"]
    assert 20 < max(waits) <= 30
    assert run.item_count == 2
    assert "2 pages left for the next run" in run.message
    assert "asked for a wait of 3,600 s" in run.message
    assert morning().item_count == 4


def test_a_shop_that_turns_every_page_away_is_left_alone(workspace, crawling):
    shop = PageShop({f"/p{number}": (403, b"") for number in range(100)})
    morning = crawling(workspace, shop)

    run = morning()

    assert (run.status, len(morning.asked)) == ("failed", 20)
    assert "refuses programs" in run.message


def test_a_page_with_no_product_rests_and_an_unchanged_shop_is_stored_once(workspace, crawling):
    shop = PageShop(rackets(2) | {"/about": page("About us"), "/shoes/s": racket(3)})
    morning = crawling(workspace, shop, only_pages=["/P", "/about"])
    morning()

    assert (morning().status, morning.asked) == ("unchanged", ["/p0", "/p1"])
    assert query(workspace, "select count(*) from raw.page_items") == [(2,)]


def test_a_product_on_several_pages_is_one_item_in_the_first_language(workspace, crawling):
    pages = {
        "/es/pala": product_page("Pala Nox Tempo", "T", 100, language="es"),
        "/en/racket": product_page("Racket Nox Tempo", "T", 100),
        "/es/ofertas/pala": product_page("Pala Nox Tempo", "T", 100, language="es"),
        "/es/a": product_page("Pala Nox Nerbo", "0", 90, language="es"),
        "/es/b": product_page("Pala Nox Ventus", "0", 80, language="es"),
    }
    crawling(workspace, PageShop(pages))()

    titles = query(workspace, "select title from raw.items order by 1")
    assert titles == [("Pala Nox Nerbo",), ("Pala Nox Tempo",), ("Pala Nox Ventus",)]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"<html><body>Closed</body></html>", "unreadable"),
        (sitemap(["/a", "/b"])[:-20], "unreadable"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><urlset>&b;</urlset>', "unreadable"),
        (b"<urlset>" + b"<a>" * 10_000, "unreadable"),
        (sitemap([]), "unreadable"),
        (sitemap([f"/{n}.xml" for n in range(limits.PAGES + 1)], "sitemapindex"), "over_limit"),
        (sitemap([f"/{n}" for n in range(100_001)]), "over_limit"),
    ],
    ids=range(7),
)
def test_a_sitemap_that_cannot_be_used_fails_the_run(workspace, crawling, body, cause):
    shop = PageShop({"/map": (200, body)})
    morning = crawling(workspace, shop)
    configure(workspace, shop={"format": "pages", "location": f"{morning.server.url}/map"})

    assert (morning().cause, morning.asked) == (cause, ["/map"])


@pytest.mark.parametrize(
    "saved",
    [
        lambda body: (
            b'<?xml version="1.0" encoding="UTF-16"?>'.decode().encode("utf-16")
            + body.decode().encode("utf-16-le")
        ),
        lambda body: b"\xef\xbb\xbf\r\n" + body.replace(b"><", b">\r\n<"),
        lambda body: body.replace(b"urlset", b"URLSET").replace(b"loc>", b"LOC>"),
    ],
)
def test_a_sitemap_reads_the_same_however_it_was_saved(workspace, crawling, saved):
    shop = PageShop(rackets(2) | {"/map": (200, saved(sitemap(["/p0", "/p1"])))})
    morning = crawling(workspace, shop)
    configure(workspace, shop={"format": "pages", "location": f"{morning.server.url}/map"})

    assert morning().item_count == 2


def test_a_shop_that_is_only_partly_read_starts_an_alarm(workspace, crawling, cli):
    shop = PageShop(rackets(4))
    crawling(workspace, shop)
    ingest_feeds(workspace)
    shop.pages["/p0"] = 500, b""
    ingest_feeds(workspace)
    assert "partly read" not in cli("status", workspace=workspace).text
    shop.pages["/p1"] = page("A new theme")
    ingest_feeds(workspace)

    status = " ".join(cli("status", workspace=workspace).text.split())

    assert "partly read" in status
    assert "2 of its 4 offers are unconfirmed" in status


def test_a_maintenance_page_locks_no_page_out_and_confirms_no_offer(workspace, crawling):
    closed = dict.fromkeys(rackets(3), page("We will be back soon"))
    shop = PageShop(closed)
    morning = crawling(workspace, shop)
    assert morning().status == "failed"
    shop.pages = rackets(3)
    assert morning().item_count == 3
    shop.pages = closed

    assert morning().status == "failed"
    assert query(workspace, "select count(*) from raw.contradictions") == [(3,)]


def test_a_product_that_comes_back_is_found_at_once(workspace, crawling):
    shop = PageShop(rackets(2))
    morning = crawling(workspace, shop)
    morning()
    shop.pages["/p0"] = 301, b"", {"Location": "/"}
    assert "1 page gone" in morning().message
    assert morning().item_count == 1
    shop.pages = rackets(2)

    assert morning().item_count == 2
