import json
from contextlib import suppress
from datetime import datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.errors import FeedError
from tests.ingest.sample_feeds import EVERY_FORMAT, rss_of, table

ITEM = "<g:id>1</g:id><title>Racket</title><g:price>249,95 EUR</g:price>"


def google(read, tags, channel="", **settings):
    items, findings = read(rss_of(ITEM + tags, channel=channel), format="google", **settings)
    return next(iter(items), None), findings


def rate(country, price):
    return f"<g:shipping><g:country>{country}</g:country><g:price>{price}</g:price></g:shipping>"


def test_the_price_of_shipping_is_not_the_price(read):
    [item], _ = read(rss_of(rate("ES", "4.95 EUR") + ITEM), format="google")
    assert (item["price"], item["shipping"]) == (Decimal("249.95"), Decimal("4.95"))


@pytest.mark.parametrize(
    ("country", "cost"), [("ES", Decimal("4.95")), ("FR", 12), ("DE", None), (None, None)]
)
def test_shipping_is_the_lowest_rate_to_the_feeds_country(read, country, cost):
    rates = [("ES", "9,00 EUR"), ("ES", "4,95 EUR"), ("FR", "12.00 EUR")]
    item, _ = google(read, "".join(rate(*pair) for pair in rates), country=country)
    packed = ",".join(f"{where}::Standard:{price}:1:3" for where, price in rates)
    row = {
        "id": "1",
        "title": "Racket",
        "price": "1 EUR",
        "shipping(country:region:service:price)": packed,
    }
    [from_table], _ = read(table([row], "\t"), format="google", country=country)
    assert item["shipping"] == from_table["shipping"] == cost


@pytest.mark.parametrize(
    ("dates", "zone", "starts_at", "ends_before"),
    [
        ("2026-06-01/2026-06-15", "UTC", "2026-06-01T00:00", "2026-06-16T00:00"),
        ("2026-06-01 / 2026-06-15", "Europe/Madrid", "2026-05-31T22:00", "2026-06-15T22:00"),
        (
            "2026-06-01T13:00-0800/2026-06-15T15:30Z",
            "Europe/Madrid",
            "2026-06-01T21:00",
            "2026-06-15T15:30",
        ),
    ],
)
def test_a_sale_is_stored_as_stated(read, dates, zone, starts_at, ends_before):
    window = f"<g:sale_price_effective_date>{dates}</g:sale_price_effective_date>"
    item, _ = google(read, f"<g:sale_price>179.95 EUR</g:sale_price>{window}", time_zone=zone)
    assert (item["price"], item["sale_price"]) == (Decimal("249.95"), Decimal("179.95"))
    assert item["sale_starts_at"] == datetime.fromisoformat(starts_at)
    assert item["sale_ends_before"] == datetime.fromisoformat(ends_before)


def test_a_sale_with_unreadable_dates_leaves_the_price_unknown(read):
    window = "<g:sale_price_effective_date>01/06/2026-15/06/2026</g:sale_price_effective_date>"
    item, findings = google(read, f"<g:sale_price>179.95 EUR</g:sale_price>{window}")
    assert item is None
    assert list(findings.set_aside) == ["unreadable_sale"]


@pytest.mark.parametrize(
    ("tags", "field", "value"),
    [
        ("<g:is_bundle>yes</g:is_bundle>", "is_bundle", True),
        ("<g:multipack>2</g:multipack><g:is_bundle>no</g:is_bundle>", "is_bundle", True),
        ("<g:multipack>1</g:multipack>", "is_bundle", None),
        ("<g:condition>Refurbished</g:condition>", "condition", "refurbished"),
        ("<g:availability>preorder</g:availability>", "in_stock", False),
        (
            "<g:gtin>12345670</g:gtin><g:gtin>0097999900015</g:gtin>",
            "barcodes",
            ["12345670", "0097999900015"],
        ),
        (
            "<description><![CDATA[<p>Soft&nbsp;core</p>]]></description>",
            "description",
            "Soft core",
        ),
        ('<shop:mpn xmlns:shop="http://base.google.com/ns/1.0">A1</shop:mpn>', "mpn", "A1"),
        ("<media:mpn>A1</media:mpn>", "mpn", None),
        (
            "<g:product_detail><g:attribute_name>Shape</g:attribute_name>"
            "<g:attribute_value>Round</g:attribute_value></g:product_detail>",
            "attributes",
            [("Shape", "Round")],
        ),
    ],
)
def test_googles_fields_are_read_as_it_means_them(read, tags, field, value):
    assert google(read, tags)[0][field] == value


def test_details_in_a_google_table_are_attributes(read):
    details = "General:Shape:Round,:Core:EVA, soft"
    row = {"id": "1", "title": "Racket", "price": "1 EUR", "product_detail": details}
    [item], _ = read(table([row], "\t"), format="google")
    assert item["attributes"] == [("Core", "EVA, soft"), ("Shape", "Round")]


def test_a_feed_states_its_own_date(read):
    channel = "<lastBuildDate>Tue, 03 Mar 2026 08:00:00 +0100</lastBuildDate>"
    assert google(read, "", channel)[1].dated_at == datetime(2026, 3, 3, 7)
    assert google(read, "", channel, use_feed_date=False)[1].dated_at is None
    awin = "aw_product_id,product_name,search_price,last_updated\n"
    awin += "1,A,1,2026-03-02 10:00:00\n2,B,1,{}\n"
    assert read(awin.format("2026-01-01"), format="awin")[1].dated_at == datetime(2026, 3, 2, 10)
    assert read(awin.format("3/4/2026"), format="awin")[1].dated_at is None


def test_xml_that_is_cut_short_lands_none_of_its_items(read):
    with pytest.raises(FeedError, match="cut short"):
        read(rss_of(ITEM, ITEM)[:-12], format="google")


def test_variants_that_share_a_sku_stay_apart(read):
    variants = [
        {
            "id": 11,
            "title": "355 g",
            "option1": "355 g",
            "sku": "8436548247614",
            "price": "149.000",
        },
        {"id": 12, "title": "365 g", "option1": "365 g", "sku": "8436548247614", "price": 189.1},
        {"id": 13, "title": "375 g", "sku": None, "price": "199.00", "compare_at_price": "0.00"},
    ]
    product = {
        "title": "Racket",
        "handle": "r",
        "options": [{"name": "Weight"}],
        "variants": variants,
    }
    body = json.dumps({"products": [product, {"title": "No variants"}]})
    items, findings = read(body, format="shopify", shop_url="https://shop.example")
    assert [(item["sku"], item["title"], str(item["price"])) for item in items] == [
        ("8436548247614#11", "Racket - 355 g", "149.00"),
        ("8436548247614#12", "Racket - 365 g", "189.10"),
        ("13", "Racket - 375 g", "199.00"),
    ]
    assert items[0]["url"] == "https://shop.example/products/r?variant=11"
    assert (items[0]["barcodes"], items[0]["attributes"]) == (
        ["8436548247614"],
        [("Weight", "355 g")],
    )
    assert items[2]["list_price"] is None
    assert findings.set_aside["malformed"].count == 1


_EDITS = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.integers(0, 12),
        st.binary(max_size=4)
        | st.sampled_from([b'"', b"\n", b",", b"\t", b"<", b"&#0;", b"\\ud800"]),
    ),
    min_size=1,
    max_size=4,
)


@pytest.mark.parametrize("name", EVERY_FORMAT)
@settings(max_examples=40)
@given(edits=_EDITS)
def test_mangled_bytes_land_or_are_refused_but_never_crash(read, name, edits):
    feed_format, body = EVERY_FORMAT[name]
    for where, removed, inserted in edits:
        at = int(where * len(body))
        body = body[:at] + inserted + body[at + removed :]
    with suppress(FeedError):
        items, _ = read(body, format=feed_format)
        assert all(item["sku"] and item["title"] and item["price"] > 0 for item in items)
        assert len({item["sku"] for item in items}) == len(items)
