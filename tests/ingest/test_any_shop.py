"""From pasting a shop's address into `preview` to its price on the site, with a tracked link."""

import re
import tomllib
from decimal import Decimal
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.ingest import network_feeds
from tests.ingest.sample_feeds import model_name, shopify_product
from tests.ingest.shops import query
from tests.ingest.web_shops import (
    FRONT_PAGE,
    HTML,
    PageShop,
    ld,
    offer,
    page,
    product,
    product_page,
    shopify,
    sitemap,
    store_api,
    woo_product,
)
from tests.storefront.reading import euros, read, text

LINK = "https://track.example/c?to={url}&ref={racket}"
ROW = {"sku": "A", "title": "Pala Altavo Meridian 2026", "brand": "Altavo", "price": "199.95"}
ROW |= {"list_price": "", "availability": "in_stock", "gtin": ""}


def large_shop(products):
    """Its pages, and by SKU the price that each should land. One in ten is a racket."""
    pages, prices = {}, {}
    for number in range(products):
        noun = "Overgrip" if number % 10 else "Pala"
        name, sku = f"{noun} Altavo {model_name(number // 10)} 2026", f"P{number}"
        path, price = (
            f"/palas/{number}-pádel.html".replace("á", "%C3%A1"),
            f"{100 + number % 97}.95",
        )
        own = product(name, sku, offer(price), brand="Altavo")
        related = product("Pala Altavo Otra", f"R{number}", offer("9.95"), url="/other")
        prices[sku] = Decimal(price)
        match number % 41:
            case 1 | 2 | 3:
                pages[path] = (500, 404, 403)[number % 41 - 1], b""
                del prices[sku]
            case 4:
                pages[path] = page(name, ld('{"@type": "Product", "offers": {"price": "1', related))
                del prices[sku]
            case 5:
                pages[path] = 301, b"", {"Location": f"/moved/{number}"}
                pages[f"/moved/{number}"] = page(name, ld(own))
            case 6:
                sizes = [
                    product(name, sku + size, offer(price, url=f"?size={size}"), size=size)
                    for size in ("", "XL")
                ]
                group = {"@type": "ProductGroup", "name": name, "brand": "Altavo"}
                pages[path] = page(name, ld(group | {"hasVariant": sizes}))
                prices[f"{sku}XL"] = prices[sku]
            case 7:
                pages[path] = page(name, ld(related, own))
            case 8:
                pages[path] = page(
                    name,
                    '<div itemscope itemtype="https://schema.org/Product">'
                    f'<b itemprop="name">{name}</b><i itemprop="sku">{sku}</i>'
                    '<p itemprop="offers" itemscope>'
                    f'<s itemprop="price">299 €</s><b itemprop="price">{price} €</b></p></div>',
                )
            case _:
                pages[path] = page(name, ld(own))
    return PageShop(pages), prices


def suggested(result):
    assert result.status == 0, result.text
    return result.out[result.out.index("[feeds.") :]


@pytest.mark.slow
def test_each_format_goes_from_a_preview_to_a_published_price(
    new_workspace, tmp_path, cli, serve, monkeypatch
):
    workspace = new_workspace(tmp_path / "shops")
    # Each kind of page, five times over.
    pages, prices = large_shop(205)
    pages.pages["/meridian?a=1&b=%2F"] = pages.pages["/meridian"] = page(
        ROW["title"], ld(product(ROW["title"], "A", offer("199.95"), brand="Altavo"))
    )
    pages.unlisted = {"/meridian"}
    samples = network_feeds.samples([ROW])
    bodies = {sample.path: sample.body for sample in samples}
    network = serve(
        lambda r: (200, bodies[r.route]) if r.headers["X-Key"] == "k3y-77" else (401, b"")
    )
    woo = woo_product(1, ROW["title"], "19995", brands=[{"name": "Altavo"}])
    addresses = {
        "pages": serve(pages).url,
        "woocommerce": serve(store_api([woo])).url,
        "shopify": serve(shopify([shopify_product(ROW)])).url,
    } | {sample.name: network.url + sample.path for sample in samples}
    formats = {sample.name: sample.format for sample in samples}

    sections = []
    for key, address in addresses.items():
        options = ["--header", "X-Key: k3y-77"] if key in formats else ["--pace-seconds", "0"]
        section = suggested(cli("preview", address, "--may-create", *options, workspace=workspace))
        [feed] = tomllib.loads(section)["feeds"].values()
        assert feed["format"] == formats.get(key, key)
        assert "k3y-77" not in section
        section = section.replace("[feeds.shop]", f"[feeds.{key}]").replace('"Shop"', f'"{key}"')
        sections.append(f'{section.replace("${SHOP_URL}", address)}\nlink = "{LINK}"\n')
    workspace.settings_file.write_text("\n".join(sections), encoding="utf-8")
    monkeypatch.setenv("SHOP_X_KEY", "k3y-77")
    daily = cli("daily", workspace=workspace)

    assert daily.status == 0, daily.text
    landed = query(workspace, "select sku, price from catalogue.listings where retailer = 'pages'")
    assert dict(landed) == prices | {"A": Decimal("199.95")}
    [(path, shop_count)] = query(
        workspace, "select path, shop_count from public.rackets where name like '%Meridian%'"
    )
    assert shop_count == len(addresses)
    urls = dict(query(workspace, "select retailer, url from catalogue.offers where price = 199.95"))
    assert urls["pages"] == f"{addresses['pages']}/meridian?a=1&b=%2F"
    shown = {
        text(row, ".shop b"): (euros(text(row, ".sum"))[0], row.css_first("a").attributes["href"])
        for row in read(workspace, path).css("#offers li")
    }
    assert shown.keys() == addresses.keys()
    for key, (price, link) in shown.items():
        assert (price, link[:24]) == (Decimal("199.95"), LINK[:24])
        assert parse_qs(urlsplit(link).query) == {"to": [urls[key]], "ref": [path.split("/")[1]]}


@pytest.fixture
def preview(workspace, cli, monkeypatch):
    """The catalogue's trial takes seconds, and the test above has it."""
    monkeypatch.setattr("ingest.preview._outcomes", lambda *arguments: ([], []))
    return lambda *arguments: cli("preview", *arguments, "--pace-seconds", 0, workspace=workspace)


def with_robots(rules, shop):
    return lambda request: (
        (200, rules.encode()) if request.route == "/robots.txt" else shop(request)
    )


def files(**bodies):
    known = {
        "/": (200, FRONT_PAGE, HTML),
        "/p": (200, product_page("Pala Nox X", "1", 99).encode()),
    }
    known |= {f"/{name}.xml": (200, body) for name, body in bodies.items()}
    return lambda request: known.get(request.route, (404, b""))


def first_of(*shops):
    return lambda r: next((a for shop in shops if (a := shop(r))[0] != 404), (404, b""))


WOO = [woo_product(1, "Pala Nox X", "9900")]
MAPPED = files(sitemap=sitemap(["/p"]))


@pytest.mark.parametrize(
    ("shop", "pasted", "found", "location"),
    [
        (MAPPED, "/", "pages", "/sitemap.xml"),
        (MAPPED, "/p?utm_source=mail", "pages", "/sitemap.xml"),
        (MAPPED, "/sitemap.xml", "pages", "/sitemap.xml"),
        (first_of(MAPPED, lambda r: (200, FRONT_PAGE)), "", "pages", "/sitemap.xml"),
        (
            with_robots(
                "Sitemap: /a.xml\nSitemap: /b.xml", files(a=sitemap(["/"]), b=sitemap(["/p"]))
            ),
            "",
            "pages",
            "/robots.txt",
        ),
        (first_of(MAPPED, store_api(WOO)), "", "woocommerce", ""),
        (
            store_api(WOO, folder="/tienda", has_plain_links=True),
            "/tienda/",
            "woocommerce",
            "/tienda",
        ),
        (
            store_api(WOO),
            "/wp-json/wc/store/v1/products",
            "woocommerce",
            "/wp-json/wc/store/v1/products",
        ),
        (
            with_robots(
                "User-agent: *\nDisallow: /wp-json\nDisallow: /*?", first_of(MAPPED, store_api(WOO))
            ),
            "",
            "pages",
            "/sitemap.xml",
        ),
        (first_of(MAPPED, shopify([shopify_product(ROW)])), "", "shopify", "/products.json"),
        (lambda r: (403, b"") if r.route == "/" else MAPPED(r), "", "pages", "/sitemap.xml"),
        (lambda r: (200, {"products": [ROW]}), "/products.json", "json", "/products.json"),
    ],
)
def test_it_finds_the_way_in(preview, serve, shop, pasted, found, location):
    server = serve(shop)

    result = preview(server.url + pasted)

    [feed] = tomllib.loads(suggested(result))["feeds"].values()
    assert (feed["format"], feed["location"]) == (found, server.url + location)
    assert "1 valid item" in result.out


@pytest.mark.parametrize(
    "shop",
    [
        lambda request: (403, b"Forbidden"),
        lambda request: (429, b"", {"Retry-After": 86400}),
        lambda request: (200, b"<html><title>Just a moment...</title></html>"),
        with_robots("User-agent: *\nDisallow: /", MAPPED),
        with_robots("User-agent: PadelScout\nDisallow: /p", MAPPED),
        lambda request: (403, b"") if request.route == "/p" else MAPPED(request),
    ],
)
def test_a_shop_that_refuses_programs_is_told_plainly_and_never_deceived(preview, serve, shop):
    server = serve(shop)

    result = preview(server.url)

    assert (result.status, "refuses programs" in result.text) == (1, True), result.text
    assert all(re.match(r"PadelScout( \(|$)", r.headers["User-Agent"]) for r in server.requests)


@pytest.mark.parametrize(
    ("shop", "message"),
    [(files(), "no way into a shop"), (files(sitemap=sitemap(["/"])), "none has schema.org data")],
)
def test_a_site_that_is_no_shop_says_what_was_tried(preview, serve, shop, message):
    result = preview(serve(shop).url)

    assert (result.status, message in result.text) == (1, True), result.text


def test_a_large_shop_is_sampled(preview, serve):
    server = serve(large_shop(2_000)[0])

    result = preview(server.url)

    assert "This is a sample: 40 of 2,049 pages" in result.out
    assert len(server.requests) < 60


def test_the_sample_of_a_general_shop_has_its_rackets(preview, serve):
    shirts = {f"/shirt-{n}": product_page(f"Shirt Nox {n}", f"S{n}", 20) for n in range(500)}
    server = serve(PageShop(shirts | {"/pala-x": product_page("Pala Nox X", "1", 99)}))

    assert "40 valid items" in preview(server.url).out
    assert "/pala-x" in [request.route for request in server.requests]


@pytest.mark.parametrize(
    ("pasted", "price", "only"),
    [("/es/", "99.00", ["/es/"]), ("/", "80.00", None), ("/de/", "80.00", None)],
)
def test_the_pasted_language_is_the_one_that_is_read(preview, serve, pasted, price, only):
    pages = {
        f"/{language}/{n}": product_page(f"{noun} Nox X{n}", str(n), cost, language=language)
        for language, noun, cost in [("en", "Racket", 80), ("es", "Pala", 99)]
        for n in range(4)
    }
    server = serve(PageShop(pages | {"/es/": page("Inicio"), "/de/": page("Start")}))

    result = preview(server.url + pasted)

    [feed] = tomllib.loads(suggested(result))["feeds"].values()
    assert (feed.get("only_pages"), feed["min_valid_items"]) == (only, 2)
    assert f"Nox X0, {price}" in result.out
