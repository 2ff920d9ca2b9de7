"""The `json` and `xml` formats, on shapes that no network fixes."""

import json
from decimal import Decimal

import pytest

from ingest import limits
from ingest.errors import FeedError
from tests.ingest.network_feeds import as_lines, tags

ITEM = {"sku": "A1", "name": "Okari Sumi", "price": "199.95"}
OTHER = {"sku": "B2", "name": "Zefira Levante", "price": "89.50"}
UNPRICED = {"sku": "A1", "name": "Okari Sumi"}
BOTH = [ITEM, OTHER]


@pytest.fixture
def of(read):
    """Text is XML, bytes are JSON as it stands, and anything else is written as JSON."""

    def run(document, **settings):
        if isinstance(document, str):
            return read(document, format="xml", **settings)
        body = document if isinstance(document, bytes) else json.dumps(document)
        return read(body, format="json", **settings)

    return run


def prices(items):
    return {item["sku"]: str(item["price"]) for item in items}


@pytest.mark.parametrize(
    ("document", "layout"),
    [
        (BOTH, "JSON, items at the top"),
        (as_lines(BOTH), "JSON Lines, items at the top"),
        (as_lines([{"items": [ITEM]}, {"items": [OTHER]}]), "'items'"),
        (b"\n".join(json.dumps(each, indent=1).encode() for each in BOTH), "the top"),
        ({"name": "Sample shop", "id": 1, "data": BOTH}, "'data'"),
        ({"name": "Sample shop", "offers": BOTH}, "'offers'"),
        ({"brands": [{"id": 1, "name": "Okari"}] * 9, "result": {"rows": BOTH}}, "'result.rows'"),
        ({"featured": [ITEM], "shipping_methods": [OTHER], "list": BOTH}, "'list'"),
        ({"groups": [{"id": 1, "name": "A", "items": [e]} for e in BOTH]}, "'groups.items'"),
        ({"data": {"products": {"edges": [{"node": e} for e in BOTH]}}}, "'data.products.edges'"),
        ({"data": [{"id": 1, "attributes": each} for each in BOTH]}, "'data'"),
        ({"products": {"A1": ITEM, "B2": OTHER}}, "'products'"),
        (tags({"products": {"product": BOTH}}), "XML, items at 'products.product'"),
        (tags({"a": {"name": "Shop", "offers": {"offer": BOTH}}}), "'a.offers.offer'"),
        (
            '<!DOCTYPE l SYSTEM "l.dtd"><s:l xmlns:s="urn:s">'
            '<s:row sku="A1" s:name="Okari Sumi" s:price="199.95"/>'
            '<s:row s:sku="B2"><s:name>Zefira</s:name><s:price>89,50</s:price></s:row></s:l>',
            "'s:l.s:row'",
        ),
    ],
)
def test_the_items_are_found_and_the_layout_says_where(of, document, layout):
    items, findings = of(document)
    assert prices(items) == {"A1": "199.95", "B2": "89.50"}
    assert findings.layout.endswith(layout)


@pytest.mark.parametrize(
    "document",
    [ITEM, [ITEM], {"product": ITEM}, tags({"shop": {"name": "Sample shop", "product": ITEM}})],
)
def test_a_list_of_one_is_a_list(of, document):
    [item], _ = of(document)
    assert item["title"] == "Okari Sumi"


TWO_LISTS = tags({"shop": {"new": {"product": [ITEM]}, "old": {"product": [OTHER]}}})


def test_two_lists_of_products_are_a_question(of):
    with pytest.raises(FeedError, match=r"'shop.new.*' or 'shop.old.*item_path = ") as refusal:
        of(TWO_LISTS)
    assert refusal.value.cause == "ambiguous"
    with pytest.raises(FeedError, match=r"names 'goods', but .* only at 'shop.new"):
        of(TWO_LISTS, item_path="goods")


@pytest.mark.parametrize(
    ("path", "skus"),
    [
        *((path, ["A1"]) for path in ("shop.new.product", "/Shop/New/Product", "new", "$.new[*]")),
        ("product", ["A1", "B2"]),
    ],
)
def test_item_path_is_read_as_people_write_it(of, path, skus):
    assert list(prices(of(TWO_LISTS, item_path=path)[0])) == skus


@pytest.mark.parametrize(
    ("stated", "field", "value"),
    [
        ({"price": 1.249}, "price", "1.25"),
        ({"price": {"value": 199.9, "currencyCode": "EUR"}}, "price", "199.90"),
        ({"price": {"current": "150,00", "regular": "200,00"}}, "list_price", "200.00"),
        ({"pricing": {"regular": 200, "sale": 150}}, "sale_price", "150.00"),
        ({"price": {"net": 100, "gross": 121}}, "price", "121.00"),
        ({"price_cents": 19995}, "price", "199.95"),
        ({"price": {"centAmount": 19995, "fractionDigits": 2}}, "price", "199.95"),
        ({"price": {"amount": 19995, "divisor": 100}}, "price", "199.95"),
        ({"prices": {"price": "19995", "currency_minor_unit": 2}}, "price", "199.95"),
        (
            {"offers": {"price": 99.5, "availability": "https://schema.org/SoldOut"}},
            "in_stock",
            "False",
        ),
        (ITEM | {"weight": {"value": 365, "unit": "g"}}, "attributes", "[('weight', '365 g')]"),
        (ITEM | {"installment": {"months": 6, "amount": 35}}, "attributes", "[]"),
        (ITEM | {"availability": {"id": 4, "label": "Agotado"}}, "in_stock", "False"),
        (ITEM | {"categories": {"Padel > Palas": "Palas"}}, "category", "Padel > Palas"),
        (ITEM | {"inStock": False}, "in_stock", "False"),
        (ITEM | {"inventory": {"available": True}}, "in_stock", "True"),
        (ITEM | {"shipping": [{"name": "Pickup", "cost": 0}, {"cost": 5}]}, "shipping", "5.00"),
        (ITEM | {"delivery": {"price": 5}}, "shipping", "5.00"),
        (
            ITEM | {"sale": {"price": 150, "ends": "2026-06-15"}},
            "sale_ends_before",
            "2026-06-16 00:00:00",
        ),
        (
            ITEM | {"barcodes": ["0097999900015", 8436548247614]},
            "barcodes",
            "['0097999900015', '8436548247614']",
        ),
        (ITEM | {"attributes": [{"name": "Title", "value": "Default"}]}, "title", "Okari Sumi"),
        (
            ITEM | {"specs": {"Shape": ["Round", "Wide"]}},
            "attributes",
            "[('Shape', 'Round, Wide')]",
        ),
        (ITEM | {"similar": [{"shape": "Round"}], "updated_at": "1"}, "attributes", "[]"),
        (ITEM | {"name": "Half \ud800"}, "title", "Half ?"),
    ],
)
def test_nested_values_are_read_as_they_are_meant(of, stated, field, value):
    [item], _ = of([UNPRICED | stated])
    assert str(item[field]) == value


def test_xml_has_parameters_units_and_unescaped_prose(of):
    [item], _ = of(
        '<l><o id="7" available="false"><name>Sumi</name><price>99.5</price>'
        '<param name="Weight" unit="g">365</param>'
        "<description>A <b>soft</b> core</description></o></l>"
    )
    assert (item["sku"], item["in_stock"], item["description"]) == ("7", False, "A soft core")
    assert item["attributes"] == [("Weight", "365 g")]


@pytest.mark.parametrize(
    "stated",
    [
        {"shipping": {"price": "4.95"}},
        {"delivery": {"price": "4.95"}},
        {"related": [OTHER]},
        {"installment": {"price": "20.00"}},
        {"price": {"net": "100.00"}},
    ],
)
def test_no_other_amount_becomes_the_price(of, stated):
    for document in ([UNPRICED | stated], tags({"l": {"o": [UNPRICED | stated] * 2}})):
        try:
            items, _ = of(document, item_path="o" if isinstance(document, str) else ".")
        except FeedError as error:
            assert "no column for price" in str(error)
        else:
            pytest.fail(f"It landed {prices(items)}")
    assert prices(of([OTHER, UNPRICED | stated])[0]) == {"B2": "89.50"}


@pytest.mark.parametrize(
    ("document", "rule"),
    [
        ([ITEM | {"price": {"amount": 99.5, "currency": "GBP"}}], "other_currency"),
        ([ITEM | {"price": {"amount": 99.5, "curr": "£"}}], "other_currency"),
        ([ITEM | {"price": {"amount": 99.5, "currency": {"code": "GBP"}}}], "other_currency"),
        ({"currency": "GBP", "products": [ITEM]}, "other_currency"),
        ({"meta": {"currency": {"code": "GBP"}}, "products": [ITEM]}, "other_currency"),
        (f'<l currency="GBP">{tags({"product": ITEM})}</l>', "other_currency"),
        ('<l><o id="1" name="A"><price currency="GBP">9</price></o></l>', "other_currency"),
        ([ITEM | {"price": {"amount": 99.5, "tax_included": False}}], "unreadable_price"),
        ([UNPRICED | {"price_cents": 199.95}], "unreadable_price"),
        ([ITEM | {"status": "draft"}], "withdrawn"),
    ],
)
def test_what_is_not_an_offer_in_our_currency_is_set_aside(of, document, rule):
    items, findings = of(document)
    assert (items, list(findings.set_aside)) == ([], [rule])


TWO_CURRENCIES = [{"currency": "GBP", "amount": 170}, {"currency": "EUR", "amount": 199.95}]


@pytest.mark.parametrize(
    ("stated", "message", "mend"),
    [
        ({"price": 19995}, "may be in cents", "price / 100"),
        ({"price": 19995.0}, "may be in cents", "price / 100"),
        (
            {"price": {"amount": "19995", "currency": "EUR"}},
            "may be in cents",
            "price.amount / 100",
        ),
        ({"price": 250.5, "final_price": 199.95}, "could be the price", "final_price"),
        ({"prices": TWO_CURRENCIES}, "several prices", "prices[currency=EUR].amount"),
        (
            {"variants": [{"prices": TWO_CURRENCIES}]},
            "several prices",
            "variants.prices[currency=EUR].amount",
        ),
        ({"price": [170, 199.95]}, "several prices", "price[1]"),
        ({"price": 165.25, "id_tax_rules_group": 1, "x": {"y": 199.95}}, "without tax", "x/y"),
        ({"price": 9.5, "variants": [{"price_web": 199.95}]}, "may not cost", "variants.price_web"),
    ],
)
def test_a_doubtful_price_is_a_question_that_columns_answers(of, stated, message, mend):
    with pytest.raises(FeedError, match=f"{message}.*columns = ") as refusal:
        of([UNPRICED | stated])
    assert refusal.value.cause == "ambiguous"
    assert prices(of([UNPRICED | stated], columns={"price": mend})[0]) == {"A1": "199.95"}


@pytest.mark.parametrize("path", ["markets.price", "markets[country=GB].price", "prices.GBP"])
def test_a_price_that_columns_names_keeps_the_currency_beside_it(of, path):
    markets = [{"country": "GB", "price": 170.5, "currency": "GBP"}]
    items, findings = of(
        [UNPRICED | {"markets": markets, "prices": {"GBP": 170.5}}], columns={"price": path}
    )
    assert (items, list(findings.set_aside)) == ([], ["other_currency"])


def test_whole_prices_are_whole_units_where_that_is_plain_or_set(of):
    assert prices(of([ITEM | {"price": 200}])[0]) == {"A1": "200.00"}
    assert prices(of([ITEM | {"price": 2499}], decimal_mark=".")[0]) == {"A1": "2499.00"}
    stated = ITEM | {"price": 19995, "shipping": 495}
    [item], _ = of([stated], columns={"price": "price/100"})
    assert item["shipping"] == Decimal("4.95")


def test_a_key_that_stands_twice_is_no_price(of):
    twice = b'{"sku": "C3", "name": "Twice", "price": 1.5, "price": 150.5}\n'
    items, findings = of(as_lines(BOTH) + twice)
    assert (list(prices(items)), list(findings.set_aside)) == (["A1", "B2"], ["unreadable_price"])


def test_columns_name_nested_paths(of):
    document = {
        "l": [{"k": {"nr": "A1"}, "t": {"de": "Schläger", "en": "Racket"}, "vk": [{"b": 9}]}]
    }
    with pytest.raises(FeedError, match=r"no column for sku or title or price.*'k.nr', 't.de'"):
        of(document)
    columns = {"sku": "K.Nr", "title": "t.en", "price": "vk.b"}
    [item], findings = of(document, columns=columns | {"sale_price": "aktion"})
    assert (item["sku"], item["title"], item["price"]) == ("A1", "Racket", 9)
    assert findings.columns["title"] == "t.en"
    assert "'aktion', which no item has" in findings.remarks()[0]
    with pytest.raises(FeedError, match=r"columns.brand names 'marke'"):
        of(document, columns=columns | {"brand": "marke"})


@pytest.mark.parametrize("path", [None, "variants"])
@pytest.mark.parametrize("is_xml", [False, True])
def test_each_variant_is_an_item_with_its_own_price_and_stock(of, is_xml, path):
    variants = [
        {"id": 1, "name": "355 g", "price": "210.50", "stock": 0},
        {"id": 2, "name": "365 g", "ean": "8436548247614"},
        {"id": 3, "sku": "A1-L", "name": "Okari Sumi Light", "available": "yes"},
    ]
    product = ITEM | {"sale_price": "150.00", "ean": "0097999900015", "stock": 4, "brand": "Okari"}
    products = [product | {"variants": {"variant": variants} if is_xml else variants}, OTHER]
    items, _ = of(tags({"l": {"product": products}}) if is_xml else products, item_path=path)
    fields = ("sku", "title", "brand", "price", "sale_price", "in_stock", "barcodes")
    assert [tuple(item[name] for name in fields) for item in items] == [
        ("A1#1", "Okari Sumi - 355 g", "Okari", Decimal("210.50"), None, False, []),
        ("A1#2", "Okari Sumi - 365 g", "Okari", Decimal("199.95"), 150, True, ["8436548247614"]),
        ("A1-L", "Okari Sumi Light", "Okari", Decimal("199.95"), 150, True, []),
        ("B2", "Zefira Levante", None, Decimal("89.50"), None, None, []),
    ]


@pytest.mark.parametrize(
    "about",
    [
        {"has_more": True},
        {"next": "https://shop.example/api?page=2&key=hunter22"},
        {"nextPageToken": "hunter22hunter22"},
        {"total": 3},
        {"meta": {"pagination": {"total_pages": 2}}},
        {"page": 2},
        {"links": {"next": {"href": "/api?page=2"}}},
        {"links": [{"rel": "next", "href": "/api?page=2"}]},
        {"pageInfo": {"hasNextPage": True}},
        {"info": {"product_count": 328}},
    ],
)
def test_one_page_of_many_does_not_land_as_the_whole_shop(of, about):
    for document in ({"products": BOTH} | about, tags({"l": {"product": BOTH} | about})):
        with pytest.raises(FeedError, match="one page of a longer list") as refusal:
            of(document)
        assert "hunter22" not in str(refusal.value)


def test_the_only_page_lands(of):
    about = {"total": 2, "page": 1, "pages": 1, "per_page": 250, "next": None, "has_more": False}
    facets = {"facets": [{"name": "Okari", "count": 90}], "errors": []}
    assert len(of({"products": [ITEM | {"count": 70}, OTHER]} | about | facets)[0]) == 2


def test_a_broken_line_is_set_aside_unless_it_is_the_last(of):
    items, findings = of(b'{"sku": \n' + as_lines(BOTH))
    assert (len(items), findings.set_aside["malformed"].count) == (2, 1)
    for document in (as_lines(BOTH)[:-5], json.dumps(BOTH).encode()[:-1], TWO_LISTS[:-9]):
        with pytest.raises(FeedError, match="cut short"):
            of(document)


def test_a_column_that_only_late_items_have_is_read(of):
    items = [ITEM | {"sku": f"S{number}"} for number in range(5_100)]
    found, _ = of(as_lines([*items, OTHER | {"sale_price": "50.00"}]))
    assert (len(found), found[-1]["sale_price"]) == (5_101, 50)


def product(inside):
    return f"<l><o>{tags(ITEM)}</o><o>{tags(OTHER)}{inside}</o></l>"


PAST_A_LIMIT = [
    ("levels of JSON", lambda: b'{"a":' * 40 + b"1" + b"}" * 40),
    ("levels of JSON", lambda: b"[" * 100_000),
    ("levels of JSON", lambda: as_lines(BOTH) + b'{"a":' * 100_000),
    ("objects in one page", lambda: b"[" + b"{}," * 10**6 + b"{}]"),
    ("characters in one item", lambda: as_lines([*BOTH, {"a": "x" * 3_000_000}])),
    ("characters in one field", lambda: [ITEM | {"description": "x" * 1_000_001}]),
    ("columns", lambda: as_lines(ITEM | {f"own {number}": 1} for number in range(1_001))),
    ("columns", lambda: {"a" * a: {"b" * b: [] for b in range(99)} for a in range(99)}),
    ("after unpacking", lambda: [ITEM | {"a": "x" * 900_000, "variants": [{"id": 1}] * 2_000}]),
    ("levels of XML", lambda: product("<a>" * 40 + "</a>" * 40)),
    ("elements in one item", lambda: product("<a/>" * 10_001)),
    ("characters in one item", lambda: product(f"<a b='{'x' * 3_000_000}'/>")),
    ("characters in one item", lambda: product(f"<a>{'x' * 1_000}</a>" * 3_000)),
    ("different XML tags", lambda: product("".join(f"<a{n}/>" for n in range(1_001)))),
    ("entities", lambda: '<!DOCTYPE l [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' + product("&b;")),
    ("entities", lambda: '<!DOCTYPE l SYSTEM "l.dtd">' + product("<brand>&b;</brand>")),
]


@pytest.mark.parametrize(("what", "document"), PAST_A_LIMIT)
def test_past_a_limit_the_feed_is_refused_by_name(of, what, document):
    with pytest.raises(FeedError, match=what) as refusal:
        of(document())
    assert refusal.value.cause == "over_limit"


def test_only_a_whole_document_of_json_has_the_lower_limit(of, monkeypatch):
    monkeypatch.setattr(limits, "JSON_BYTES", 50)
    assert len(of(as_lines(BOTH))[0]) == 2
    with pytest.raises(FeedError, match=r"limit of 50 bytes.*JSON Lines"):
        of(BOTH)
    monkeypatch.setattr(limits, "ITEMS", 1)
    for document in (as_lines(BOTH), product("")):
        with pytest.raises(FeedError, match="limit of 1 items"):
            of(document)
