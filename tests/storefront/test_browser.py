"""The demo's site in a real browser."""

from datetime import UTC, timedelta

import pytest
from playwright.sync_api import expect

from padelscout.demo.market.cases import CASES
from padelscout.demo.research import REPAIRED
from tests.storefront.browsing import audit, browse
from tests.storefront.reading import euros, path_of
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
    others += [f"rackets/{REPAIRED.slug}/details/"]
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
        page.locator("#brands").get_by_role("link", name="Brontia").click()
        page.get_by_role("link", name=CASES["true_drop"].full_name, exact=False).first.click()
        page.get_by_text("Show as a table").click()
        tree = page.locator("main").aria_snapshot()
    order = [
        f'heading "{CASES["true_drop"].full_name}" [level=1]',
        'heading "Best price of',
        'link "Go to shop: ',
        'heading "Is this a good price?"',
        'heading "Offers"',
        'heading "Analysis"',
        'heading "Price history"',
        'img "Chart of prices at',
        'columnheader "When"',
        'heading "Specifications"',
        'heading "Similar rackets"',
        'heading "Other years and generations"',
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
