"""What a product's page gives. Every case is a page of one shop, which is crawled once."""

import json

import pytest

from ingest.runs import ingest_feeds
from tests.ingest.loopback import loopback
from tests.ingest.shops import configure, query
from tests.ingest.web_shops import PageShop, ld, offer, page, product
from warehouse import connections
from warehouse.workspace import Workspace

NAME = "Pala Nox Equation Avanzada Ñ 2026"
OTHER = "Pala Nox X-One 2026"
# Each case has its own SKUs: this text is replaced with its number.
SKU = "CASE"
STRUCK = "https://schema.org/StrikethroughPrice"


def own(offers, **more):
    return product(NAME, SKU, offers, **more)


def on_page(*documents, shown=""):
    return page(NAME, shown, ld(*documents))


def rate(price, **more):
    return {"@type": "UnitPriceSpecification", "price": price, "priceCurrency": "EUR"} | more


def rated(*rates, **more):
    return own({"@type": "Offer", "priceSpecification": list(rates)} | more)


def micro(name, inner, prop=""):
    scope = f'<div {prop} itemscope itemtype="http://schema.org/Product">'
    return f'{scope}<span itemprop="name">{name}</span>{inner}</div>'


def micro_offer(inner):
    scope = '<div itemprop="offers" itemscope itemtype="https://schema.org/Offer">'
    return f'{scope}{inner}<meta itemprop="priceCurrency" content="EUR"></div>'


def variant(size, price, **more):
    return {"@type": "Product", "sku": SKU + size, "size": size, "offers": offer(price)} | more


PRICE = '<span itemprop="price" content="199.95">199,95 €</span>'
CHEAP = micro_offer('<span itemprop="price">49.00</span>')
PLAIN = json.dumps(own(offer("199.95"), description="Light"), ensure_ascii=False)
RELATED = product(OTHER, SKU + "r", offer("49.00"), url="/another")
AGGREGATE = {"@type": "AggregateOffer", "priceCurrency": "EUR"}
GROUP = {"@type": "ProductGroup", "@id": "#group", "name": NAME, "productGroupID": SKU}
SHOUTED = (
    '{"@TYPE": "PRODUCT", "NAME": "A", "Offers": {"PRICE": "199.95", "Availability": "SOLDOUT"}}'
)
ONE = [{"price": "199.95", "title": NAME}]
TWO = [{"price": "199.95", "title": f"{NAME} - 360"}, {"price": "209.00", "title": f"{NAME} - 370"}]

# What lands, or else why the page was not read. An empty list is a page that is no product's.
CASES = {
    "plain": (on_page(own(offer(199.95))), [{"price": "199.95", "in_stock": "True"}]),
    "decimal comma": (on_page(own(offer("199,95 €"))), ONE),
    "six decimals": (on_page(own(offer("199.950000"))), ONE),
    "a point that may part thousands": (on_page(own(offer("1.299"))), "cannot be read"),
    "three decimals that the page settles": (on_page(own(offer("199.950")), shown="199,95 €"), ONE),
    "capitals": (page("A", ld(SHOUTED)), [{"price": "199.95", "in_stock": "False"}]),
    "pre-order": (on_page(own(offer(9, availability="PreOrder"))), [{"in_stock": "False"}]),
    "used": (on_page(own(offer(9, itemCondition="UsedCondition"))), [{"condition": "used"}]),
    "no price": (on_page(own(offer("0.00"))), "no price"),
    "a graph": (
        on_page({"@graph": [own({"@id": "#offer"}), offer("199.95") | {"@id": "#offer"}]}),
        ONE,
    ),
    "a page's main entity": (on_page({"@type": "ItemPage", "mainEntity": own(offer(199.95))}), ONE),
    "details": (
        on_page(
            own(
                offer(9, shippingDetails={"shippingRate": {"value": "4.95", "currency": "EUR"}}),
                gtin13="0123456789012",
                brand={"name": "Nox"},
                additionalProperty=[{"name": "Peso", "value": 365, "unitText": "g"}],
            ),
            {
                "@type": "BreadcrumbList",
                "itemListElement": [{"name": "Home"}, {"item": {"name": "Palas"}}, {"name": NAME}],
            },
        ),
        [
            {"barcodes": "['0123456789012']", "brand": "Nox", "shipping": "4.95"}
            | {"attributes": "{'Peso': '365 g'}", "category": "Palas"}
        ],
    ),
    "a struck-out price": (
        on_page(own(offer("199.95", priceSpecification=rate("260", priceType=STRUCK)))),
        [{"price": "199.95", "list_price": "260.00"}],
    ),
    "a list price that stands first": (
        on_page(rated(rate("260", priceType="ListPrice"), rate("199.95"))),
        [{"price": "199.95", "list_price": "260.00"}],
    ),
    "a dated sale": (
        on_page(rated(rate("260"), rate("199.95", validThrough="2020-01-31"))),
        [{"price": "260.00", "sale_price": "199.95", "sale_ends_before": "2020-02-01 00:00:00"}],
    ),
    "a member's price": (on_page(rated(rate(150, validForMemberTier={}), rate(199.95))), ONE),
    "a price by the month": (on_page(rated(rate(20, billingDuration=10), rate(199.95))), ONE),
    "two prices": (on_page(rated(rate(150), rate(199.95))), "several prices"),
    "without tax": (on_page(rated(rate(165.25, valueAddedTaxIncluded=False))), "without tax"),
    "with and without tax": (
        on_page(rated(rate(165.25, valueAddedTaxIncluded="false"), rate(199.95), price=165.25)),
        ONE,
    ),
    "without tax, and silent on it": (on_page(own(offer(165.25)), shown="199,95 €"), "without tax"),
    "markup that has the old price": (
        on_page(own(offer(260)), shown="<del>260,00 €</del> 199<sup>,95</sup> €"),
        "strikes out",
    ),
    **{
        f"printed as {shown}": (on_page(own(offer(price)), shown=shown), expected)
        for price, shown, expected in [
            (260, '<s>260 €</s><i class="sr-only">Original: 260 €</i> 199,95 €', "strikes out"),
            (260, '<i class="regular-price">260 €</i><i class="current-price">9 €</i>', "strikes"),
            (260, "<del>260 €</del> 199,95 € <h2>Related</h2> 260 €", "strikes out"),
            (260, "Antes: 260 € Ahora: 199,95 €", "strikes out"),
            (199.95, '<i class="regular-price">199,95 €</i>', ONE),
            (199.95, "<s>199,95 €</s> 199,95 €", ONE),
            (199.95, "<s>260 €</s> 199,95 € IVA incluido", ONE),
            (199.95, "199,95 € (165,25 € sin IVA)", ONE),
            (199.95, "199,95 € Ex Tax: 165,25 €", ONE),
            (199.95, "199,95 €* inkl. MwSt. zzgl. Versandkosten", ONE),
            (300, "Peso: 360-375 g", [{"price": "300.00"}]),
            (200, "200 € PVP 250 €", [{"price": "200.00"}]),
            (165.25, "199,95 € Ex Tax: 165,25 €", "without tax"),
            (165.25, "165,25 € (199,95 € IVA incl.)", "without tax"),
            (165.25, "165,25 € + 21% IVA", "without tax"),
            (165.25, "165,25 € HT", "without tax"),
            (165.25, "165,25 €* <s>200 €*</s> Preise exkl. MwSt.", "without tax"),
            (165.25, "165,25 € Impuestos excluidos", "without tax"),
            (199.95, "As low as €199.95", "range"),
            (199.95, '<p class="stock">Agotado</p>', [{"in_stock": "True"}]),
        ]
    },
    "stock only in print": (
        page(NAME, '<p class="stock unavailable">Agotado</p>', micro(NAME, micro_offer(PRICE))),
        [{"in_stock": "False"}],
    ),
    "only last year's model, with no address": (
        on_page(product(NAME.removesuffix(" 2026"), "r", offer(49))),
        [],
    ),
    "a name with no brand or noun": (
        on_page(product("Equation Avanzada Ñ 2026", SKU, offer(199.95), brand="Nox")),
        [{"price": "199.95"}],
    ),
    "microdata with only a related offer": (
        page(NAME, micro(NAME, f'<div class="block related">{CHEAP}</div>')),
        "no price",
    ),
    "an old date and a price in print": (
        on_page(own(offer(199.95, priceValidUntil="2020-01-31")), shown="199€95"),
        [{"offer_ends_before": "None"}],
    ),
    "an old date and no price in print": (
        on_page(own(offer(199.95, priceValidUntil="2020-01-31"))),
        [{"offer_ends_before": "2020-02-01 00:00:00"}],
    ),
    "a range": (on_page(own(AGGREGATE | {"lowPrice": 99, "highPrice": 199.95})), "range"),
    "from a price": (on_page(own(AGGREGATE | {"lowPrice": 99, "offerCount": 3})), "range"),
    "a range of one": (on_page(own(AGGREGATE | {"lowPrice": 199.95, "highPrice": "199.95"})), ONE),
    "a range with its offers": (
        on_page(
            own(
                AGGREGATE
                | {"lowPrice": 1, "offers": [offer(199.95, name="360"), offer(209, name="370")]}
            )
        ),
        TWO,
    ),
    "offers that nothing tells apart": (on_page(own([offer(49), offer(199.95)])), "several prices"),
    "an offer in each currency": (
        on_page(own([offer(9, priceCurrency="GBP"), offer(199.95)])),
        ONE,
    ),
    "a group": (
        on_page(
            GROUP | {"hasVariant": [variant("360", 199.95), variant("370", 209), {"url": "/x"}]}
        ),
        TWO,
    ),
    "variants beside their group": (
        on_page(
            [
                GROUP,
                variant("360", 199.95, isVariantOf={"@id": "#group"}),
                variant("370", 209, inProductGroupWithID=SKU, name=f"{NAME} - 370"),
            ]
        ),
        TWO,
    ),
    "a group's barcode is no variant's": (
        on_page(own([offer(9, name="360"), offer(10, name="370")], gtin13="0123456789012")),
        [{"barcodes": "[]"}, {"barcodes": "[]"}],
    ),
    "related products first": (on_page(RELATED, own(offer(199.95))), ONE),
    "related products inside": (on_page(own(offer(199.95), isRelatedTo=[RELATED])), ONE),
    "a related product with the page's address": (
        on_page(product(OTHER, "r", offer(49, url="#top")), own(offer(199.95, url="#top"))),
        ONE,
    ),
    "only a related product": (on_page(RELATED), []),
    "only a related product, with no address": (on_page(product(OTHER, "r", offer(49))), []),
    "a category": (page("Palas", ld(RELATED, own(offer(199.95)))), []),
    "a list": (page("Palas", ld({"@type": "ItemList", "itemListElement": [own(offer(9))]})), []),
    "a post": (page("Our review", ld({"@type": "BlogPosting"}, own(offer(199.95)))), []),
    "stated twice": (on_page(own(offer(199.95)), own(offer("199.95")), own(None)), ONE),
    "stated twice, differently": (on_page(own(offer(199.95)), own(offer(165.25))), "different"),
    "a line end in a text": (on_page(PLAIN.replace("Light", "Li\r\nght")), ONE),
    "a last comma": (on_page(PLAIN[:-1] + ",}"), ONE),
    "bare quotes": (on_page(PLAIN.replace("Light", 'A "light" one')), ONE),
    "wrapped": (on_page(f"//<![CDATA[\n{PLAIN};\n//]]>"), ONE),
    "cut in the price": (on_page(PLAIN[: PLAIN.index("9.95")]), "cannot be read"),
    "a bare decimal comma": (on_page(PLAIN.replace('"199.95"', "199,95")), "cannot be read"),
    "broken, beside a related product": (
        on_page('{"@type": "Product", {{ name }}', product(NAME + " Lite", "r", offer(49))),
        "broken",
    ),
    "nested too deep": (on_page('{"@type": "Product", "a":' + "[" * 100_000), "broken"),
    "microdata": (page(NAME, micro(NAME, micro_offer(PRICE))), ONE),
    "microdata with a struck-out price": (
        page(NAME, micro(NAME, micro_offer(f'<del><b itemprop="price">260</b></del>{PRICE}'))),
        [{"price": "199.95", "list_price": "260.00"}],
    ),
    "microdata with related products": (
        page(
            NAME,
            micro(
                NAME,
                micro(OTHER, CHEAP, 'itemprop="isRelatedTo"')
                + micro(OTHER, CHEAP)
                + micro_offer(PRICE),
            ),
        ),
        ONE,
    ),
    "microdata with a stray offer": (
        page(NAME, micro(NAME, micro_offer(PRICE) + CHEAP)),
        "several prices",
    ),
    "microdata deep in the page": (page(NAME, "<i>" * 5000, micro(NAME, micro_offer(PRICE))), ONE),
    "UTF-16": ((200, on_page(PLAIN).encode("utf-16")), ONE),
    "Windows-1252 that says UTF-8": (
        (200, on_page(PLAIN).encode("cp1252"), {"Content-Type": "text/html; charset=utf-8"}),
        ONE,
    ),
    "elements nested too deep": (page(NAME, "<div>" * 100_000, ld(PLAIN)), "broken"),
    "too many offers": (on_page(own([offer(9, sku=n) for n in range(501)])), "over 500 offers"),
    "too large": ((200, b" " * 5_000_001), "too large"),
}


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    def served(number, markup):
        if isinstance(markup, str):
            return markup.replace(SKU, f"C{number}")
        encoding = "utf-16-le" if markup[1].startswith(b"\xff\xfe") else "ascii"
        return (
            200,
            markup[1].replace(SKU.encode(encoding), f"C{number}".encode(encoding)),
            *markup[2:],
        )

    pages = {f"/{n}.html": served(n, markup) for n, (markup, _) in enumerate(CASES.values())}
    workspace = Workspace.create(tmp_path_factory.mktemp("crawled") / "workspace")
    with loopback(PageShop(pages)) as shop:
        feed = {"format": "pages", "location": f"{shop.url}/1_index.xml", "pace_seconds": 0}
        configure(workspace, shop=feed)
        [run] = ingest_feeds(workspace)
    assert run.status == "landed", run.message
    return workspace


@pytest.mark.parametrize("case", CASES)
def test_a_page_gives_its_own_price_or_says_why_not(crawled, case):
    path, expected = f"%/{list(CASES).index(case)}.html%", CASES[case][1]
    with crawled.read() as connection:
        landed = "from raw.sightings join raw.items using (item_id) where url like ? order by price"
        items = connections.rows(connection, landed, [path])
    [(state, cause)] = query(
        crawled, f"select state, cause from raw.page_looks where url like '{path}'"
    )

    if isinstance(expected, str):
        assert (items, state) == ([], "unread")
        assert expected in cause
    else:
        assert state == ("read" if expected else "no_product"), cause
        pairs = zip(items, expected, strict=True)
        assert [{name: str(item[name]) for name in wanted} for item, wanted in pairs] == expected
