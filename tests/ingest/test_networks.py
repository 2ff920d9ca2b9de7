import codecs
import re
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.bodies import Body
from ingest.errors import FeedError
from ingest.formats import detect
from tests.ingest import network_feeds as feeds
from tests.ingest.network_feeds import SAMPLES
from tests.ingest.sample_feeds import CATALOGUE, EVERY_FORMAT, rss_of, table
from tests.ingest.shops import configure, query
from warehouse import connections

each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)


def summary(item):
    charged = item["sale_price"] or item["price"]
    struck_out = item["price"] if item["sale_price"] else item["list_price"]
    return (
        *(item[name] for name in ("sku", "title", "brand", "in_stock", "barcodes")),
        *(charged, struck_out, item["shipping"]),
        *(item[name] for name in ("url", "image_url", "category", "description")),
    )


def expected(sample):
    return [
        (
            *(row["sku"], row["title"], row["brand"], feeds.is_in_stock(row)),
            [row["gtin"]] if row["gtin"] else [],
            Decimal(row["price"]),
            Decimal(row["list_price"]) if row["list_price"] else None,
            Decimal(feeds.SHIPPING),
            *(sample.link(row), feeds.picture(row), "Padel rackets", "A sample racket."),
        )
        for row in CATALOGUE
    ]


@pytest.fixture
def unpacked(tmp_path):
    def run(body):
        (file := tmp_path / "packed").write_bytes(body)
        with Body.of(file).open() as stream:
            return stream.read().decode()

    return run


@pytest.fixture
def detected(tmp_path):
    def run(body):
        (file := tmp_path / "unknown").write_bytes(body.encode() if isinstance(body, str) else body)
        return detect(Body.of(file))

    return run


def test_each_network_lands_with_all_its_fields(workspace, cli, serve):
    bodies = {sample.path: sample.body for sample in SAMPLES}
    network = serve(lambda request: (200, bodies[request.route]))
    feeds = {s.name: {"format": s.format, "location": network.url + s.path} for s in SAMPLES}
    configure(workspace, **feeds)

    assert cli("ingest", workspace=workspace).status == 0
    assert query(workspace, "select distinct status from raw.runs") == [("landed",)]
    with workspace.read() as connection:
        joined = "from raw.sightings inner join raw.items using (item_id) order by sku"
        items = connections.rows(connection, joined)
    for sample in SAMPLES:
        own = [summary(item) for item in items if item["retailer"] == sample.name]
        assert own == expected(sample), sample.name


def in_capitals(text):
    """The names, and not the values."""
    if text.startswith("<"):
        return re.sub(r"</?\w+| \w+=(?=\")(?!.*\?>)", lambda name: name[0].upper(), text)
    if text.startswith("{"):
        return re.sub(r'"\w+":', lambda name: name[0].upper(), text)
    header, _, rest = text.partition("\n")
    return f"{header.swapcase()}\n{rest}"


SAVED = {
    "as it came": str.encode,
    "with a byte order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "in UTF-16": lambda text: text.encode("utf-16"),
    "in UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "in Windows-1252 with CRLF": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "with CR, and no last one": lambda text: text.strip().replace("\n", "\r").encode(),
    "after blank lines": lambda text: f"\n\n{text}\n\n".encode(),
    "in another case": lambda text: in_capitals(text).encode(),
}


@each_sample
def test_however_it_is_saved_every_field_is_read(read, unpacked, detected, sample):
    for how, save in SAVED.items():
        body = save(unpacked(sample.body))
        assert detected(body) == sample.format, how
        items, findings = read(body, format=sample.format)
        assert list(map(summary, items)) == expected(sample), how
        assert all("Black" in dict(item["attributes"]).values() for item in items)
        assert set(findings.set_aside) == ({"withdrawn"} if "daisycon" in sample.name else set())
        assert not findings.left_blank


@each_sample
def test_under_any_format_it_is_read_rightly_or_the_right_one_is_named(read, sample):
    for feed_format in ("table", "awin", "google", "json", "xml"):
        if (feed_format, sample.name) == ("google", "daisycon_csv"):
            continue
        try:
            items, _ = read(sample.body, format=feed_format)
        except FeedError as error:
            assert f'try format = "{sample.format}"' in str(error)
        else:
            assert list(map(summary, items)) == expected(sample), feed_format


@pytest.mark.parametrize("feed_format", ["awin", "google"])
@pytest.mark.parametrize("write", [feeds.awin_google_csv, feeds.awin_lines])
def test_awins_google_feeds_land_with_the_tracked_link(read, write, feed_format):
    items, _ = read(write(CATALOGUE), format=feed_format)
    assert [item["url"] for item in items] == list(map(feeds.tracked_link, CATALOGUE))


@pytest.mark.parametrize("feed_format", ["awin", "json"])
@pytest.mark.parametrize("count", [0, 1, 4])
def test_awins_error_line_fails_the_run(read, count, feed_format):
    error = feeds.as_lines([{"error": 500, "message": "Sample failure"}])
    with pytest.raises(FeedError, match=r"reports an error.*Sample failure"):
        read(feeds.awin_lines(CATALOGUE[:count]) + error, format=feed_format)


def test_awins_lines_have_googles_meanings(read):
    on_sale, pack, expired, local = map(feeds.awin_product, CATALOGUE)
    on_sale["price_and_availability"]["sale_price_effective_date"] = "2026-06-01/2026-06-15"
    detail = {"section_name": "General", "attribute_name": "Shape", "attribute_value": "Round"}
    on_sale["product_detailed"]["product_detail"] = [detail]
    pack["product_detailed"] |= {"multipack": 2, "condition": "used"}
    expired["price_and_availability"]["expiration_date"] = "2026-01-31T13:00-0800"
    local["delivery"]["shipping"] = {"country": "ES", "postal_code": "28001", "price": "0 EUR"}
    del local["product_basic"]["aw_deep_link"]
    items, _ = read(feeds.as_lines([on_sale, pack, expired, local]), format="awin")
    assert str(items[0]["sale_ends_before"]) == "2026-06-16 00:00:00"
    assert ("Shape", "Round") in items[0]["attributes"]
    assert (items[1]["is_bundle"], items[1]["condition"]) == (True, "used")
    assert str(items[2]["offer_ends_before"]) == "2026-01-31 21:00:00"
    assert (items[3]["shipping"], items[3]["url"]) == (None, feeds.shop_link(CATALOGUE[3]))


def test_a_daily_offer_of_daisycon_has_its_dates(read):
    row = {"daisycon_unique_id": "9f", "sku": "", "title": "Racket", "price": "99.95"}
    row |= {
        "offer_datetime_start": "2026-03-01 00:00:00",
        "offer_datetime_end": "2026-03-02 09:00:00",
    }
    for feed_format, body in (("table", table([row])), ("json", feeds.as_json([row]))):
        [item], _ = read(body, format=feed_format)
        assert (item["sku"], str(item["offer_ends_before"])) == ("9f", "2026-03-02 09:00:00")


def test_a_structured_title_is_a_title(read):
    parts = "<g:digital_source_type>default</g:digital_source_type><g:content>{}</g:content>"
    item = (
        f"<g:id>1</g:id><g:structured_title>{parts.format('Okari Sumi')}</g:structured_title>"
        f"<g:structured_description>{parts.format('Soft')}</g:structured_description>"
        "<g:price>99 EUR</g:price>"
    )
    row = {
        "id": "1",
        "structured_title(digital_source_type:content)": 'trained_algorithmic_media:"Okari Sumi"',
        "structured_description": ":Soft",
        "price": "99 EUR",
    }
    for body, options in [
        (rss_of(item), {"format": "google"}),
        (rss_of(item), {"format": "xml", "item_path": "item"}),
        (table([row], "\t"), {"format": "google"}),
    ]:
        [found], _ = read(body, **options)
        assert (found["title"], found["description"]) == ("Okari Sumi", "Soft")


@pytest.mark.parametrize(
    ("body", "feed_format"),
    [
        *((body, feed_format) for feed_format, body in EVERY_FORMAT.values()),
        ("ID;Name;Price;Link\n7;Okari Sumi;99,95;https://shop.example/7\n", "table"),
        ("id,title,price,link,stock\n7,Okari Sumi,99,https://shop.example/7,0\n", "table"),
        ("[Sample export]\nsku,title,price\n7,Okari Sumi,99\n", "table"),
        ('{"products": [{"id": 7, "title": "Okari Sumi", "price": 99.5}]}', "json"),
        ('{"products": []}', "shopify"),
        ("<feed><product><id>7</id><title>Sumi</title><price>9</price></product></feed>", "xml"),
        (
            "<rss><channel><item><ref>7</ref><title>S</title><price>9</price></item></channel></rss>",
            "xml",
        ),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_the_format_that_is_detected_reads_the_feed(read, detected, body, feed_format):
    assert detected(body) == feed_format
    items, _ = read(body, format=feed_format)
    assert items or body == '{"products": []}'


_EDITS = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.integers(0, 12),
        st.binary(max_size=3) | st.sampled_from([b'"', b"\n", b"[]", b"{}", b"<a/>", b"\\ud800"]),
    ),
    min_size=1,
    max_size=3,
)


@settings(max_examples=150)
@given(sample=st.sampled_from([s for s in SAMPLES if s.format in ("json", "xml")]), edits=_EDITS)
def test_mangled_bytes_land_or_are_refused_but_never_crash(read, sample, edits):
    body = sample.body
    for where, removed, inserted in edits:
        at = int(where * len(body))
        body = body[:at] + inserted + body[at + removed :]
    with suppress(FeedError):
        items, _ = read(body, format=sample.format)
        assert all(item["sku"] and item["title"] and item["price"] > 0 for item in items)
