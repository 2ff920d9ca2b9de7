"""The demo's site in a real browser."""

import re
from datetime import UTC, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from padelscout.demo.market.cases import CASES
from tests.storefront.browsing import audit, browse, serve
from tests.storefront.reading import euros, path_of, read, text
from warehouse.connections import rows

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)

HARD_STATES = [
    "no_live_offer",
    "one_shop",
    "all_sold_out",
    "no_specifications",
    "shops_disagree",
    "day_of_history",
    "feed_down",
    "only_feed_down",
    "no_photo",
    "long_name",
    "lowest_price",
    "price_rise",
]


@pytest.fixture(scope="module")
def address(demo):
    with serve(demo) as address:
        yield address


@pytest.fixture
def page(browser, address):
    with browse(browser, address) as page:
        yield page


def ask(demo, query):
    with demo.read() as connection:
        return rows(connection, query)


def slug(demo, case):
    return path_of(demo, case).split("/")[1]


def open_finder(page, query=""):
    page.goto(f"./{query}")
    expect(page.locator("#count")).not_to_be_empty()


def found(page):
    links = page.locator("#results h3 a").evaluate_all("(links) => links.map((a) => a.pathname)")
    return [link.lstrip("/") for link in links]


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (1280, "dark")])
def test_every_state_is_accessible_and_fits(browser, address, demo, width, scheme):
    [old] = ask(demo, "from public.old_addresses")
    four = "&".join(f"r={slug(demo, case)}" for case in HARD_STATES[6:10])
    others = ["brands/okari/", "drops/", "method/", "nowhere/", old["path"]]
    with browse(browser, address, width=width, color_scheme=scheme) as page:
        for path in [*(path_of(demo, case) for case in HARD_STATES), *others]:
            page.goto(path)
            page.wait_for_url(address + (old["target_path"] if path == old["path"] else path))
            audit(page)
        open_finder(page, f"?q=okari+sumi&r={slug(demo, 'one_shop')}")
        audit(page)
        page.goto(f"compare/?{four}")
        expect(page.get_by_role("columnheader")).to_have_count(5)
        audit(page)


def test_a_racket_reads_in_order_without_javascript(browser, address, demo):
    with browse(browser, address, width=360, java_script_enabled=False) as page:
        page.goto("./")
        page.locator("#brands").get_by_role("link", name="Altavo").click()
        page.get_by_role("link", name=CASES["many_shops"].full_name, exact=False).first.click()
        page.get_by_text("Show as a table").click()
        tree = page.locator("main").aria_snapshot()
    order = [
        f'heading "{CASES["many_shops"].full_name}" [level=1]',
        'heading "Best price of',
        'link "Go to shop: ',
        'heading "Is this a good price?"',
        'heading "Offers"',
        'heading "Price history"',
        'img "Chart of prices at',
        'columnheader "When"',
        'heading "Specifications"',
        'heading "Similar rackets"',
        'heading "Other years of this model"',
    ]
    assert sorted(order, key=tree.index) == order


def test_the_keyboard_reads_any_day_off_the_chart(page, demo):
    path = path_of(demo, "lowest_price")
    page.goto(path)
    slider = page.get_by_role("slider", name="Day to read")
    shops = page.locator(".legend button").count()
    days = ask(
        demo,
        f"""
        select day, list(daily.price order by retailer_name) as prices
        from catalogue.daily_prices daily join staging.stg_feeds using (retailer)
        join public.rackets using (racket_id) where path = '{path}'
        group by day order by day desc limit 28
        """,
    )
    assert any(len(day["prices"]) < shops for day in days)
    for day in days:
        reading = slider.get_attribute("aria-valuetext")
        assert reading.startswith(f"{day['day'].day} {day['day']:%b %Y}: ")
        assert euros(reading) == day["prices"]
        assert reading.count("no price") == shops - len(day["prices"])
        slider.press("ArrowLeft")
    page.locator(".legend button").first.press("Enter")
    expect(page.locator(".faint")).to_have_count(shops - 1)


def test_an_old_page_says_that_its_prices_are_old(page, demo):
    for hours, is_old in ((47, False), (49, True)):
        moment = ask(demo, "from public.edition")[0]["as_of"] + timedelta(hours=hours)
        page.clock.set_fixed_time(moment.replace(tzinfo=UTC))
        page.goto(path_of(demo, "lowest_price"))
        assert page.get_by_text("These prices are old.").is_visible() == is_old


def test_search_forgives_accents_order_and_a_slip(page, demo):
    open_finder(page)
    wanted = [path_of(demo, "lowest_price")]
    year = CASES["lowest_price"].year
    for typed in (f"{year} CÉNIT lumera", f"cenit4 {year % 100}", f"lum cen {year}", "cneit 04"):
        page.get_by_role("searchbox").fill(typed)
        assert found(page) == wanted, typed
    expect(page.locator("#remark")).to_contain_text("spelt nearly the same")
    page.get_by_role("searchbox").fill("<b>zzz")
    expect(page.locator("#remark")).to_contain_text("No racket matches")
    page.get_by_role("button", name="Clear all").press("Enter")
    assert len(found(page)) == 24
    page.get_by_role("button", name="Show more").press("Enter")
    assert len(found(page)) == 48
    expect(page.locator("#results h3 a").nth(24)).to_be_focused()


def test_filters_agree_with_the_warehouse_and_live_in_the_address(page, demo):
    def stated(attribute, test):
        return f"""racket_id in (
            select racket_id from catalogue.specifications
            where attribute = '{attribute}' and {test}
        )"""

    year = CASES["lowest_price"].year
    for choices, where in [
        ({"brand": "okari", "year": str(year)}, f"brand = 'Okari' and model_year = {year}"),
        (
            {"shape": "diamond", "balance": "high", "max": "250"},
            f"""{stated("shape", "value = 'diamond'")} and {stated("balance", "value = 'high'")}
            and price <= 250""",
        ),
        (
            {"weight": "350-359", "min": "50", "stock": "available"},
            f"{stated('weight', 'min_grams + max_grams between 700 and 719')} and price >= 50",
        ),
    ]:
        open_finder(page)
        for name, value in (choices | {"sort": "price"}).items():
            field = page.locator(f"#finder [name={name}]")
            field.fill(value) if name in ("min", "max") else field.select_option(value)
        assert parse_qs(urlsplit(page.url).query) == {
            name: [value] for name, value in (choices | {"sort": "price"}).items()
        }
        open_finder(page, "?" + urlsplit(page.url).query)
        expected = ask(
            demo,
            f"""select path, price from public.rackets join catalogue.best_prices using (racket_id)
            where {where} order by price""",
        )
        assert expected and sorted(found(page)) == sorted(row["path"] for row in expected)
        prices = euros(" ".join(page.locator("#results .cost").all_inner_texts()))
        assert prices == [row["price"] for row in expected if row["price"]]
    expect(page.locator("#remark")).to_contain_text(re.compile("do not know (its|their) weight"))


def test_the_comparison_pairs_each_price_with_its_own_verdict(page, demo):
    cases = ("new_cheap_shop", "true_drop", "glitch_today", "price_rise")
    page.goto("compare/?" + "&".join(f"r={slug(demo, case)}" for case in cases))
    expect(page.get_by_role("columnheader")).to_have_count(5)
    prices, verdicts = (page.locator("tbody tr").nth(n).locator("td") for n in (0, 1))
    for column, case in enumerate(cases):
        own = read(demo, path_of(demo, case))
        assert euros(prices.nth(column).inner_text()) == euros(text(own, "#verdict dl"))[:1]
    assert verdicts.all_inner_texts() == [
        *["Below the usual price"] * 2,
        "Usual price",
        "Above the usual price",
    ]


def test_two_to_four_rackets_are_compared_by_keyboard(page, demo):
    open_finder(page)
    for box in page.get_by_role("checkbox").all()[:4]:
        box.press("Space")
    expect(page.get_by_role("checkbox").nth(4)).to_be_disabled()
    prices = euros(" ".join(page.locator("#results .cost").all_inner_texts()))[:4]
    page.get_by_role("link", name="Compare side by side").press("Enter")
    expect(page.get_by_role("columnheader")).to_have_count(5)
    assert euros(page.locator("tbody tr").first.inner_text()) == prices

    page.get_by_role("button", name="Remove").first.press("Enter")
    page.keyboard.type(CASES["shops_disagree"].full_name)
    page.keyboard.press("Enter")
    assert page.url.endswith(f"r={slug(demo, 'shops_disagree')}")
    expect(page.get_by_role("table")).to_contain_text("Shops disagree: ")

    [old] = ask(demo, "from public.old_addresses")
    page.goto(f"compare/?r={old['path'].split('/')[1]}&r=never-was")
    expect(page.get_by_role("table")).to_contain_text(CASES["merged"].full_name)
    expect(page.get_by_role("status")).to_contain_text("no longer on the site")
