"""A key in a header opens the feed, and goes nowhere else."""

import logging

import pytest

from tests.ingest.shops import configure
from tests.ingest.web_shops import PageShop, product_page

KEY = "s3cret/Key+9"
HEADERS = {"X-Api-Key": "Bearer ${SHOP_TOKEN}", "Accept-Language": "spanish"}


@pytest.fixture(autouse=True)
def _key(monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", KEY)


@pytest.mark.parametrize("kind", ["table", "pages"])
def test_a_key_that_the_shop_repeats_reaches_no_file_and_no_log(
    workspace, cli, serve, caplog, kind
):
    caplog.set_level(logging.DEBUG)
    table = f"sku,title,price\n1,Pala spanish {KEY},100\n2,Pala,{KEY}\n".encode()
    markup = product_page(f"Pala spanish {KEY}", "1", 100).encode()
    shop = PageShop({"/feed": (200, table, {"ETag": KEY}), f"/{KEY}": (500, b"")})
    shop.pages["/p"] = 200, markup, {"ETag": KEY}
    server = serve(lambda r: shop(r) if r.headers["X-Api-Key"] == f"Bearer {KEY}" else (401, b""))
    path = "/feed" if kind == "table" else "/1_index.xml"
    feed = {"format": kind, "location": server.url + path, "headers": HEADERS, "pace_seconds": 0}
    configure(workspace, shop=feed)

    printed = cli("ingest", workspace=workspace).text

    assert "landed, 1 item" in printed
    assert KEY not in printed + caplog.text
    assert KEY not in repr(workspace.settings())
    with workspace.read() as connection:
        tables = connection.sql("select schema_name, table_name from duckdb_tables()").fetchall()
        record = str([connection.sql(f"from {'.'.join(table)}").fetchall() for table in tables])
    assert "Pala spanish [hidden]" in record
    assert KEY not in record


def test_a_key_follows_a_redirect_on_its_own_host_alone(ingested, serve):
    storage = serve(lambda request: (200, b"sku,title,price\n1,Pala,100\n"))
    shop = serve(lambda r: (302, b"", {"Location": storage.url if r.route == "/b" else "/b"}))

    assert len(ingested(b"", location=shop.url, headers=HEADERS).items) == 1
    assert [r.headers["X-Api-Key"] for r in shop.requests] == [f"Bearer {KEY}"] * 2
    assert [r.headers["X-Api-Key"] for r in storage.requests] == [None]


@pytest.mark.parametrize(
    ("headers", "message"),
    [
        ({"X-Key": "${NOT_SET_HERE}"}, "NOT_SET_HERE is not set"),
        ({"X-Key": f"{KEY}\nHost: other"}, "one line of plain ASCII"),
        ({"User-Agent": "Mozilla/5.0"}, "sets User-Agent itself"),
        ({"X-Key": KEY}, "Check the key in headers"),
    ],
)
def test_a_header_that_will_not_do_is_named_without_its_value(ingested, serve, headers, message):
    landed = ingested(b"", location=serve(lambda request: (401, b"")).url, headers=headers)

    assert message in landed.message
    assert KEY not in landed.message
