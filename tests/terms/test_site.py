"""Vouchers, the operator's snippet and reported clicks, on the published site."""

from datetime import datetime, time, timedelta

import pytest

from storefront.catalogue import read_catalogue
from storefront.preview import racket_page
from storefront.site import write_old_addresses
from tests.prices.stories import TODAY
from tests.storefront.browsing import audit, browse, serve
from tests.storefront.reading import product_on, read, text
from tests.terms.market import of, path_of

pytestmark = pytest.mark.slow

SNIPPET = '<meta name="sample" content="{{ kept }}">\n<script>window.hasSnippet = 1 < 2;</script>'
STAND_INS = {
    "plausible": "window.plausible = (...call) => note(call)",
    "gtag": "window.dataLayer = { push: note }; window.gtag = (...call) => dataLayer.push(call)",
    "tag_manager": "window.dataLayer = { push: note }",
}


@pytest.fixture(scope="module")
def address(paid):
    with serve(paid) as address:
        yield address


def stand_in_for_shops(page):
    for host in ("track", "rival"):
        page.context.route(f"https://{host}.example/**", lambda route: route.fulfill(body="Shop"))


def test_a_voucher_stands_beside_the_offers_for_which_it_holds(paid):
    page = read(paid, path_of(paid, "one_shop_twice"))
    assert text(page, "#price .voucher code") == text(page, "#offers .voucher code") == "TODAY"
    assert "<b>10%</b> off" in text(page, "#price .voucher")

    page = read(paid, path_of(paid, "second_feed_cheaper"))
    assert text(page, "#offers .voucher code") == text(page, "details .voucher code") == "TODAY BIG"
    assert "On orders from €205.00" in text(page, "#offers")
    assert not page.css("#price .voucher")
    assert not read(paid, path_of(paid, "sold_out")).css(".voucher")


def test_a_page_that_outlives_a_voucher_hides_it(browser, address, paid):
    with browse(browser, address, timezone_id="UTC") as page:
        page.clock.set_fixed_time(f"{datetime.combine(TODAY + timedelta(1), time(1))}Z")
        page.goto(path_of(paid, "second_feed_cheaper"))
        assert page.locator(".voucher code").all_text_contents() == ["BIG"]


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (1280, "dark")])
def test_vouchers_and_a_group_are_accessible(browser, address, paid, width, scheme):
    with browse(browser, address, width=width, color_scheme=scheme) as page:
        page.goto(path_of(paid, "one_shop_twice"))
        assert page.evaluate("window.hasSnippet")
        audit(page)


def test_the_snippet_is_on_every_page_that_a_reader_stays_on(paid, tmp_path):
    pages = list((paid.public / "site").rglob("*.html"))
    assert "404.html" in {file.name for file in pages}
    for file in pages:
        assert file.read_text(encoding="utf-8").partition("</head>")[0].count(SNIPPET) == 1

    with paid.read() as connection:
        catalogue = read_catalogue(connection)
    write_old_addresses(catalogue, paid.settings(), tmp_path, {"moved/": "drops/", "gone/": None})
    assert SNIPPET in (tmp_path / "gone/index.html").read_text(encoding="utf-8")
    assert SNIPPET not in (tmp_path / "moved/index.html").read_text(encoding="utf-8")
    [(racket_id,)] = of(paid, "tied", "public.rackets", "racket_id")
    assert SNIPPET not in racket_page(paid, racket_id, root="./")


@pytest.mark.parametrize("analytics", STAND_INS)
def test_a_click_reports_the_racket_and_the_shop_once(browser, address, paid, analytics):
    path, calls = path_of(paid, "second_feed_cheaper"), []
    with browse(browser, address) as page:
        stand_in_for_shops(page)
        page.expose_function("note", lambda call: calls.append(call))
        page.add_init_script(STAND_INS[analytics])
        page.goto(path)
        link = page.locator("#offers a[data-retailer=rival]")
        page.click("#offers summary")
        link.click(button="right")
        with page.context.expect_page():
            link.click(button="middle")
        page.locator("#offers a[data-retailer=main]").press("Enter")
        page.wait_for_url("https://track.example/**")

    def report(shop):
        told = {"racket": path.split("/")[1], "shop": shop}
        return {
            "plausible": ["shop_click", {"props": told}],
            "gtag": ["event", "shop_click", told],
            "tag_manager": {"event": "shop_click", **told},
        }[analytics]

    assert calls == [report("rival"), report("main")]


@pytest.mark.parametrize("has_script", [True, False])
def test_a_link_needs_no_analytics_and_no_script(browser, address, paid, has_script):
    with browse(browser, address, java_script_enabled=has_script) as page:
        stand_in_for_shops(page)
        page.goto(path_of(paid, "one_shop_twice"))
        page.click("#price a")
        page.wait_for_url("https://track.example/**")
        assert "to=https%3A%2F%2Fmain.example%2F0" in page.url


def test_a_racket_with_no_offer_has_no_product_markup(paid):
    for story, is_marked in {"sold_out": False, "typo_in_both": False, "tied": True}.items():
        assert bool(product_on(read(paid, path_of(paid, story)))) == is_marked
