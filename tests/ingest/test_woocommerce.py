import json
from decimal import Decimal

import pytest

from ingest import limits
from ingest.errors import FeedError
from tests.ingest.web_shops import store_api, woo_product

RACKETS = {"name": "Palas", "slug": "palas"}
RANGE = {"price_range": {"min_amount": "17995", "max_amount": "19995"}}


def variable(number, children, **more):
    weights = [{"name": "360 g"}, {"name": "370 g"}]
    return woo_product(
        *(number, "Pala Nox Tempo &#8211; Ñ", "17995"),
        type="variable",
        categories=[RACKETS],
        description="<p>Round.</p>",
        attributes=[
            {"name": "Marca", "terms": [{"name": "Nox"}]},
            {"name": "Peso", "has_variations": True, "terms": weights},
        ],
        variations=[{"id": n, "attributes": [{"name": "Peso", "value": "x"}]} for n in children],
        **more,
    )


def variation(number, price, weight, **more):
    stated = {"type": "variation", "parent": 1, "variation": f"Peso: {weight}", "sku": "W1"}
    return woo_product(number, "Pala Nox Tempo", price, **stated | more)


SHOP = [
    variable(1, [2, 3], prices=RANGE),
    variation(2, "17995", "360 g", is_in_stock=False),
    variation(3, "19995", "370 g", regular="26000", is_unlisted=True),
    variation(4, "100", "disabled"),
    *(woo_product(number, f"Overgrip {number}", "350") for number in range(10, 240)),
]


@pytest.mark.parametrize(
    ("shop", "address", "count"),
    [
        ({}, "", 232),
        ({"folder": "/tienda", "has_plain_links": True}, "/tienda/", 232),
        ({}, "/wp-json/wc/store/v1/products?category=palas", 2),
    ],
)
def test_every_page_lands_and_each_variation_has_its_own_price(
    ingested, serve, shop, address, count
):
    server = serve(store_api(SHOP, **shop))

    landed = ingested(b"", format="woocommerce", location=server.url + address)

    assert len(landed.items) == count
    names = ("sku", "title", "price", "list_price", "in_stock", "brand", "category", "attributes")
    assert [[item[name] for name in names] for item in landed.items if "Nox" in item["title"]] == [
        [
            "W1#2",
            "Pala Nox Tempo – Ñ - 360 g",
            Decimal("179.95"),
            None,
            False,
            "Nox",
            "Palas",
            {"Peso": "360 g"},
        ],
        [
            "W1#3",
            "Pala Nox Tempo – Ñ - 370 g",
            Decimal("199.95"),
            260,
            True,
            "Nox",
            "Palas",
            {"Peso": "370 g"},
        ],
    ]


@pytest.mark.parametrize(
    ("product", "outcome"),
    [
        (woo_product(1, "Pala", "199", minor_unit=0), {"price": 199}),
        (woo_product(1, "Pala", "199950", minor_unit=3), {"price": Decimal("199.95")}),
        (woo_product(1, "Pala", 19995, sku=""), {"price": Decimal("199.95"), "sku": "1"}),
        (woo_product(1, "Pala", "9", is_on_backorder=True), {"in_stock": False}),
        (woo_product(1, "Pala", "9", type="woosb"), {"is_bundle": True}),
        (woo_product(1, "Pala", "900", price_html="9 € <small>IVA incl.</small>"), {"sku": "W1"}),
        (variable(1, [2]), {"price": Decimal("179.95")}),
        (variable(1, [2], prices=RANGE), "price_range"),
        (woo_product(1, "Pala", "9", type="grouped"), "price_range"),
        (woo_product(1, "Pala", "900", price_html="9 € <small>+ IVA</small>"), "without_tax"),
        (woo_product(1, "Pala", "10000", price_html="100 € (121 € IVA incl.)"), "without_tax"),
        (woo_product(1, "Pala", "12100", price_html="121 € (100 € sin IVA)"), {"price": 121}),
        (woo_product(1, "Pala", "900", price_html="<del>9 €</del> <ins>7 €</ins>"), "struck_out"),
        (woo_product(1, "Pala", "900", price_html="Desde: 9,00&nbsp;&euro;"), "price_range"),
        (woo_product(1, "Pala", "900", type="subscription"), "price_range"),
        (woo_product(1, "Pala", "199.95"), "unreadable_price"),
        (woo_product(1, "Pala", "19995", minor_unit=None), "malformed"),
        (woo_product(1, "Pala", "0"), "no_price"),
        (woo_product(1, "Pala", "9", is_purchasable=False), "withdrawn"),
        (woo_product(1, "Pala", "9", prices={"currency_code": "GBP"}), "other_currency"),
    ],
)
def test_a_product_is_read_or_set_aside(read, product, outcome):
    items, findings = read(json.dumps([product]), format="woocommerce")

    if isinstance(outcome, str):
        assert (items, list(findings.set_aside)) == ([], [outcome])
    else:
        assert [{name: item[name] for name in outcome} for item in items] == [outcome]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_saved_answer_reads_the_same_in_any_encoding_line_end_and_case(read, encoding):
    text = json.dumps(SHOP[:3], ensure_ascii=False, indent=1)
    saved = text.replace("\n", "\r\n").replace('"prices"', '"Prices"').replace('"id"', '"ID"')

    assert (
        read(saved.encode(encoding), format="woocommerce")[0] == read(text, format="woocommerce")[0]
    )


@pytest.mark.parametrize(
    "body", ["[" * 100_000, json.dumps(SHOP[:1])[:-9], '{"code": "rest_no_route"}'], ids=range(3)
)
def test_what_is_no_whole_list_of_products_is_refused(read, body):
    with pytest.raises(FeedError, match="JSON"):
        read(body, format="woocommerce")


def numbered(request):
    return [woo_product(int(request.query["page"]), "Pala", "9")]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda request: (200, SHOP[4:6]), "repeats an earlier page"),
        (lambda request: (200, numbered(request)), "limit of 5 pages"),
        (
            lambda r: (200, numbered(r), {"X-WP-TotalPages": 2, "X-WP-Total": r.query["page"]}),
            "changed while they were read",
        ),
        (lambda r: (200, numbered(r)) if r.query["page"] == "1" else (404, b""), "Page 2"),
    ],
)
def test_a_list_that_may_not_be_whole_lands_nothing(ingested, serve, monkeypatch, answer, message):
    monkeypatch.setattr(limits, "PAGES", 5)

    landed = ingested(b"", format="woocommerce", location=serve(answer).url)

    assert landed.items == []
    assert message in landed.message


def test_a_shop_that_cannot_list_variations_is_asked_for_each(ingested, serve):
    shop = store_api(SHOP[:3])
    server = serve(lambda request: (400, {}) if "type" in request.query else shop(request))

    landed = ingested(b"", format="woocommerce", location=server.url)

    assert [str(item["price"]) for item in landed.items] == ["179.95", "199.95"]
