"""Where a reader is sent, for any address and any template."""

import json
from urllib.parse import parse_qs, quote, unquote, urlsplit

import duckdb
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from storefront.links import web_address
from tests.small_shop import select
from tests.storefront.reading import read
from tests.terms.market import ODD_SKU, ODD_URL, of, path_of
from warehouse.settings.feeds import FeedSettings

pytestmark = pytest.mark.slow

PIECES = ["{url}", "{racket}", "{sku}", "{shop}", "%2F", "&amp;", "\\1", *"?&#=/%+ '\"<\\ñ😀"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map("".join)
URLS = TEXTS.map("https://shop.example/".__add__)


@pytest.fixture(scope="module")
def link(unpaid):
    """link(template, url) runs the model, as dbt compiled it, over one offer."""
    manifest = json.loads((unpaid.cache / "target/manifest.json").read_bytes())
    model = manifest["nodes"]["model.padelscout.offer_links"]
    hosts = [row["host"] for row in select(unpaid, "from seeds.link_networks")]
    with duckdb.connect() as connection:
        connection.execute(
            f"""
            attach ':memory:' as "{model["database"]}"; use "{model["database"]}";
            create schema catalogue; create schema staging; create schema seeds;
            create view catalogue.page_addresses as
            select 'r' as racket_id, 'rackets/slug/' as path, 'racket' as kind, 'page' as state;
            create view catalogue.offers as
            select 'l' as listing_id, 'r' as racket_id, 'shop' as retailer,
                getvariable('sku')::varchar as sku, getvariable('url')::varchar as url;
            create view staging.stg_feeds as
            select 'shop' as retailer, getvariable('template')::varchar as link_template;
            create table seeds.link_networks as select unnest(?) as host""",
            [hosts],
        )

        def run(template, url, sku="1"):
            template = FeedSettings(location="shop.csv", link=template).link
            for name, value in {"template": template, "url": url, "sku": sku}.items():
                connection.execute(f"set variable {name} = ?", [value])
            return connection.execute(model["compiled_code"]).fetchall()[0][-2:]

        yield run


@given(URLS, TEXTS)
@example("https://shop.example/{racket}?a={sku}#{shop}", "{url}")
def test_a_wrapped_address_comes_out_whole(link, url, sku):
    written, _ = link("https://track.example/c?sku={sku}&to={url}&ref={racket}", url, sku)
    parts = urlsplit(web_address(written))
    assert (parts.netloc, parts.path, parts.fragment) == ("track.example", "/c", "")
    assert parse_qs(parts.query, keep_blank_values=True) == {
        "sku": [sku],
        "to": [url],
        "ref": ["slug"],
    }


@given(URLS, st.sampled_from("?&"))
@example("https://shop.example/{racket}?a={sku}#{shop}", "?")
def test_parameters_are_added_to_an_address_that_stays_whole(link, url, joint):
    written, _ = link(f"{{url}}{joint}ref={{racket}}", url)
    before, mark, fragment = url.partition("#")
    assert written.startswith(before) and written.endswith(mark + fragment)
    added = written[len(before) : len(written) - len(mark + fragment)]
    assert added in ("ref=slug", "?ref=slug", "&ref=slug")
    assert (before + added).partition("?")[2].split("&")[-1] == "ref=slug"


@settings(max_examples=300)
@given(
    st.sampled_from(["", "https://", "https://track.example", "http://track.example/", "data:"]),
    st.lists(st.sampled_from([*PIECES[:4], *"?&#/@:.a"]), max_size=3).map("".join),
    st.sampled_from(["", "?a={sku}", "@x", ".x"]),
    st.sampled_from(["https://shop.example", "https://shop.example/a", "javascript:alert(1)"]),
)
def test_a_template_writes_only_a_web_link_to_a_fixed_host(link, start, middle, end, url):
    try:
        written, _ = link(f"{start}{middle}{{url}}{end}", url, "@evil.example/")
    except ValidationError:
        return
    if url.startswith("javascript"):
        assert written is None
    else:
        parts = urlsplit(written)
        assert parts.scheme in ("http", "https")
        assert parts.netloc == urlsplit(start + middle if start else url).netloc
        assert "evil" not in parts.netloc and "{" not in parts.netloc


@pytest.mark.parametrize(
    ("template", "url", "written", "is_tracked"),
    [
        ("{url}&ref=me", "https://a.example/p", "https://a.example/p?ref=me", True),
        ("{url}?ref=me", "https://a.example/p?", "https://a.example/p?ref=me", True),
        ("{url}?ref=me", "https://a.example/?v=1#a?b", "https://a.example/?v=1&ref=me#a?b", True),
        ("{url}?ref=me", None, None, False),
        ("https://track.example/{url}", None, None, False),
        ("{url}", "https://own.example/click", "https://own.example/click", True),
        *(
            (None, url, url, is_tracked)
            for url, is_tracked in {
                "https://a.example/?from=awin1.com": False,
                "https://notawin1.com/p": False,
                "https://WWW.AWIN1.COM:443/pclick.php": True,
                "https://www.qksrv.net/click-1-2": True,
                "https://tc.tradetracker.net/?c=1": True,
                "https://a.example/padel/?tt=1_2_3_&r=%2Fp": True,
                "https://lt45.net/c/?si=1": True,
            }.items()
        ),
    ],
)
def test_links(link, template, url, written, is_tracked):
    assert link(template, url) == (written, is_tracked)


def test_a_page_sends_its_reader_by_each_feeds_link(paid):
    path = path_of(paid, "second_feed_cheaper")
    page, slug = read(paid, path), path.split("/")[1]
    links = {a.attributes["data-retailer"]: a.attributes["href"] for a in page.css("#offers a")}
    assert links["rival"] == "https://rival.example/1"
    assert links["main"] == (
        f"https://track.example/c?to=https%3A%2F%2Fmain.example%2F1&ref={slug}&by=main"
    )
    added = f"&ref={slug}&item={quote(ODD_SKU, safe='')}"
    assert added in links["twin"]
    assert unquote(links["twin"].replace(added, "")) == unquote(ODD_URL)
    assert page.css_first("#price a").attributes["href"] == links["twin"]
    assert all("sponsored" in a.attributes["rel"] for a in page.css("a[href^=http]"))


def test_evidence_is_gathered_at_the_shops_own_address(paid):
    assert of(paid, "one_shop_twice", "eligibility.known_pages", "url") == [
        ("https://main.example/0",),
        ("https://twin.example/0",),
    ]
    assert of(paid, "tied", "eligibility.known_pages", "host") == [("rival.example",)]
    assert of(paid, "tied", "catalogue.offer_links", "retailer, is_tracked") == [
        ("network", True),
        ("rival", False),
    ]
