"""Sitemaps, feeds and listed pages, read through the real fetcher."""

import gzip
from datetime import datetime

import httpx
import pytest

from padelscout.demo.web import Web
from padelscout.watch_report import read_urls
from research.fetcher import FetchError
from research.watch import listings
from research.watch._steady_words import steady_words
from research.watch.keys import page_key, part_key
from research.watch.listings import READERS, Entry
from tests.small_shop import add_settings
from tests.watch.world import index, rss, sitemap
from warehouse.errors import PadelScoutError

URL, ONE, TWO = (f"https://site.example/{path}" for path in ("list", "one", "two"))
SITEMAP = sitemap({ONE: 1, TWO: None})
FEED = rss({ONE: ("One", 1), TWO: ("Two", 2)})
ENTITIES = b'<!DOCTYPE x [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]>'


def read(kind, served):
    return READERS[kind](Web({URL: served}).fetcher(), URL)


@pytest.mark.parametrize(
    "body",
    [
        SITEMAP,
        gzip.compress(SITEMAP),
        b"\xef\xbb\xbf\n\n" + SITEMAP,
        SITEMAP.decode().encode("utf-16"),
        SITEMAP.replace(b' xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"', b""),
        SITEMAP.replace(ONE.encode(), b"\n <![CDATA[/one]]> "),
        SITEMAP.replace(b"</url>", b'<i:image xmlns:i="i"><i:loc>/a.png</i:loc></i:image></url>'),
    ],
    ids=["plain", "gzip", "padded", "utf-16", "no namespace", "relative", "images"],
)
def test_a_sitemap_gives_its_urls_and_dates(body):
    assert read("sitemap", body).entries == [Entry(ONE, datetime(2025, 3, 3)), Entry(TWO)]


def test_other_forms_of_sitemap():
    news = (
        f"<urlset><url><loc>{ONE}?a=1&b=2</loc><lastmod>soon</lastmod><n:news xmlns:n='n'>"
        "<n:publication_date>2025-03-03T01:00+02:00</n:publication_date></n:news></url></urlset>"
    )

    assert read("sitemap", news.encode()).entries == [
        Entry(f"{ONE}?a=1&b=2", None, datetime(2025, 3, 2, 23))
    ]
    assert read("sitemap", f"{ONE}\r\n{TWO}\r\n".encode()).entries == [Entry(ONE), Entry(TWO)]
    assert read("sitemap", index(ONE)) == listings.Listing(sitemaps=[Entry(ONE)])
    assert read("sitemap", b"<urlset/>") == listings.Listing()


def test_rss_and_atom():
    atom = (
        '<feed xmlns="http://www.w3.org/2005/Atom"><entry><title type="html">&lt;b>One&lt;/b>'
        '</title><link href="/one"/><updated>2025-03-03T05:00:00Z</updated>'
        "<summary>Some words.</summary></entry></feed>"
    )
    published = datetime(2025, 3, 3, 5)

    assert read("feed", FEED).entries[0] == Entry(ONE, None, published, "One")
    assert read("feed", atom.encode()).entries == [
        Entry(ONE, published, None, "One", "Some words.")
    ]
    assert len(read("feed", FEED.replace(b"One", b"One & all")).entries) == 2


def test_a_listed_page_gives_its_own_sites_links_and_its_words():
    links = [
        "/one",
        "#top",
        "https://other.example/x",
        "/photo.jpg",
        "https://www.site.example/two",
    ]
    page = read("page", "<h1>Tests</h1>" + "".join(f'<a href="{link}"></a>' for link in links))

    assert [entry.url for entry in page.entries] == [ONE, "https://www.site.example/two"]
    assert page.lines == ["Tests"]


@pytest.mark.parametrize(
    ("kind", "served", "cause"),
    [
        ("sitemap", httpx.Response(500), "http_500"),
        ("sitemap", b"", "malformed"),
        ("sitemap", SITEMAP[:-30], "malformed"),
        ("sitemap", gzip.compress(SITEMAP)[:-12], "encoding"),
        ("sitemap", b'<?xml version="1.0" encoding="nonesuch"?><urlset/>', "malformed"),
        ("sitemap", b"<urlset>" + b"<a>" * 100, "malformed"),
        ("sitemap", "<!DOCTYPE html><p>Back soon.", "wrong_format"),
        ("sitemap", FEED, "wrong_format"),
        ("sitemap", ENTITIES + b"<urlset>&b;</urlset>", "entities"),
        ("feed", ENTITIES + FEED, "entities"),
        ("feed", (ENTITIES + FEED).decode().encode("utf-16"), "entities"),
        ("feed", FEED[:-60], "malformed"),
        ("feed", b"", "wrong_format"),
        ("feed", "<html><p>Back soon.</p></html>", "wrong_format"),
        ("page", "<p>Just a moment, we are checking your browser.</p>", "challenge"),
        ("page", "", "empty"),
    ],
)
def test_a_part_that_is_not_whole_fails_and_is_never_empty(kind, served, cause):
    with pytest.raises(FetchError) as caught:
        read(kind, served)

    assert caught.value.cause == cause


@pytest.mark.parametrize("limit", [("MAX_ENTRIES", 1), ("MAX_SITEMAP_BYTES", 200)])
def test_a_sitemap_is_bounded(monkeypatch, limit):
    monkeypatch.setattr(listings, *limit)

    with pytest.raises(FetchError, match=r"more than|larger than"):
        read("sitemap", gzip.compress(SITEMAP))


@pytest.mark.parametrize(
    ("before", "after", "is_new"),
    [
        ("Updated Friday 28 February 2025, 11:59 pm", "Updated Saturday 1 March 2025, 7:02 am", 0),
        ("Actualizado el 31 de diciembre de 2025", "Actualizado el 1 de enero de 2026", 0),
        ("Stand: 31.12.2025, 23.15 Uhr", "Stand: 01.01.2026, 07.02 Uhr", 0),
        ("Mis à jour à 7h05, il y a 3 jours", "Mis à jour à 8h15, il y a une semaine", 0),
        ("Nova review, yesterday, 1 comment", "Nova review, 2 days ago, 14 comments", 0),
        ("Built 2025-03-03T07:00:01Z in 0.23 seconds", "Built 2025-03-04T07:10:09Z in 1.5 s", 0),
        ("Besucher: 1999", "Besucher: 2026", 0),
        ("1.2K views", "1.3K views", 0),
        ("Kävijöitä: 99, Sade 12°", "Kävijöitä: 10 482, Sade 9°", 0),
        ("Request 9f3a77c01b", "Request a0c4e1d2f9", 0),
        ("07:00 Nova 199,95 €", "07:05 Nova 189,95 €", 1),
        ("Nova: $199 (12 views)", "Nova: $189 (13 views)", 1),
        ("Seen 12 times", "Seen 13 times", 0),
        ("Precio: 199", "Precio: 189", 1),
        ("Vertex 04 review", "Vertex 05 review", 1),
        ("Nova 2025", "Nova 2026", 1),
        ("Nova 2025 review", "Nova 2026 review", 1),
        ("AT10 12K", "AT10 18K", 1),
        ("Weight: 360 g", "Weight: 365 g", 1),
        ("Score: 8/10", "Score: 9/10", 1),
    ],
)
def test_a_clock_or_a_counter_makes_no_line_new(before, after, is_new):
    assert (steady_words(before) != steady_words(after)) == is_new


def test_spellings_of_one_url_share_a_key():
    same = [
        "http://WWW.site.example:80/pal%C3%A1/?b=2&utm_source=x&a=1#top",
        "site.example/palá?a=1&b=2",
    ]
    others = [
        "site.example/Palá?a=1&b=2",
        "site.example/palá?a=2&b=2",
        "es.site.example/palá?a=1&b=2",
    ]

    assert len({page_key(url) for url in same + others}) == 1 + len(others)
    assert part_key(f"{URL}?from=1&to=50") == part_key(f"{URL}?from=1&to=51")
    assert part_key(f"{URL}?from=1&to=50") != part_key(f"{URL}?from=51&to=90")


@pytest.mark.parametrize(
    "body",
    [
        f"# found on Monday\n{ONE}\n\n{TWO} a good one\n".encode(),
        f"{ONE}\r\n{TWO}".encode("utf-16"),
        f'"{ONE}",\n{TWO};;\n'.encode("utf-8-sig"),
        f'URL,note\n{ONE},"good, I think"\n{TWO},\n'.encode(),
    ],
)
def test_a_hand_checks_list_is_read_as_people_save_it(tmp_path, body):
    (tmp_path / "found").write_bytes(body)

    assert read_urls(tmp_path / "found") == [ONE, TWO]


@pytest.mark.parametrize(
    ("text", "message"), [("", "holds no URL"), (f"{ONE}\nsee above", "Line 2")]
)
def test_a_bad_list_is_refused(tmp_path, text, message):
    (tmp_path / "found").write_text(text)

    with pytest.raises(PadelScoutError, match=message):
        read_urls(tmp_path / "found")


INPUT = f'[watch.inputs.a]\nformat = "feed"\nurl = "{URL}"\n'


@pytest.mark.parametrize(
    ("settings", "arguments", "message"),
    [
        ("", [], "Run `padelscout build`"),
        ("", ["--show"], "Run `padelscout build`"),
        ("", ["--at", "2999-01-01"], "in the future"),
        ("", ["--show", "--at", "2025-01-01"], "Name a past one with --run"),
        (INPUT.replace("feed", "rss"), [], "watch.inputs.a.format should be 'sitemap'"),
        (INPUT.replace("https://", ""), [], "watch.inputs.a.url: should start with http"),
        (INPUT + "url_contain = []", [], "Did you mean url_contains?"),
        (INPUT + INPUT.replace(".a]", ".b]"), [], "a and b have the same url"),
        (INPUT.replace(".a]", ".catalogue]"), [], "no input may be named catalogue"),
    ],
)
def test_a_mistake_is_named_with_its_mend(workspace, cli, settings, arguments, message):
    add_settings(workspace, settings)

    result = cli("watch", *arguments, workspace=workspace)

    assert (result.status, message in result.err) == (1, True), result.err


def test_status_says_when_a_watch_is_set_and_has_never_run(workspace, cli):
    assert "watch" not in cli("status", workspace=workspace).out
    add_settings(workspace, INPUT)
    assert "The watch has never run" in cli("status", workspace=workspace).out
