"""Saved rackets, in a real browser."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.storefront.browsing import audit, browse, serve
from tests.storefront.reading import path_of
from tests.storefront.test_next_morning import MARKUP, morning  # noqa: F401

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)


@pytest.fixture
def index(demo):
    return json.loads((demo.public / "site/rackets.json").read_text(encoding="utf-8"))


def save(page, path, target=""):
    page.goto(path)
    page.locator("#keep .target input").fill(target)
    page.locator("#keep .save").press("Enter")
    expect(page.locator("#keep [role=status]")).not_to_be_empty()


def priced(amount, shipping=None, shop="A", **more):
    offer = {"shop": shop, "retailer": shop, "url": "https://shop.example/", "shipping": shipping}
    return {"availability": "one_shop", "amount": amount, "offer": offer, **more}


SOLD_OUT, UNSEEN = {"availability": "sold_out"}, {"availability": "unconfirmed"}
RIVAL = priced(120, 0, "B", unconfirmed=["A"])
# A racket on three days, its target, and what the page says on the second day and the third.
STORIES = [
    ([priced(100, 0), priced(90, 0), priced(90, 0)], None, "Down €10.00On", "The same price"),
    ([priced(100, 5), priced(110, 5), priced(99, 5)], None, "Up €10.00On", "Down €11.00On"),
    ([priced(100, 0), priced(97, 5), priced(102, 0)], None, "Up €2.00 with", "With shipping, the"),
    ([priced(100), priced(97, 5), priced(97)], None, "Down €3.00 before", "Before shipping, the"),
    ([priced(100), SOLD_OUT, priced(100)], None, "out of stock", "Back on sale"),
    ([priced(100), UNSEEN, priced(100)], None, "may still be on sale", "The same price"),
    ([SOLD_OUT, UNSEEN, priced(100)], None, "may still be on sale", "Back on sale"),
    ([UNSEEN, priced(100), priced(100)], None, "Has a confirmed price", "The same price"),
    ([priced(100, 0), RIVAL, priced(100, 0)], None, "No confirmed price at A", "The same price"),
    ([priced(100, 0), RIVAL, priced(120, 0, "B")], None, "No confirmed price at A", "Up €20.00"),
    (
        [priced(120, 5), priced(99, 5), priced(94.95, 5)],
        99.95,
        "Shipping takes it €4.05",
        "reached",
    ),
    ([priced(120), priced(101), priced(99)], 100, "€1.00 over", "Target reached before shipping"),
]


def test_each_visit_tells_what_moved_and_a_reload_keeps_it(page, index):
    first = datetime.fromisoformat(index["asOf"])
    page.clock.set_fixed_time(first)
    today = {}
    page.route("**/rackets.json", lambda route: route.fulfill(json=today))

    def visit(day):
        rackets = [
            {"slug": f"r{n}", "name": f"Racket {n}.", "price": "", "where": "", **days[day]}
            for n, (days, *_) in enumerate(STORIES)
        ]
        as_of = f"{first + timedelta(days=day):%Y-%m-%dT%H:%M:%SZ}"
        today.update(rackets=rackets, moved={}, asOf=as_of)
        page.goto("saved/")
        expect(page.locator("#saved li")).to_have_count(len(STORIES))
        rows = [page.locator("#saved li", has_text=racket["name"]) for racket in rackets]
        return [row.locator(".news").text_content() for row in rows]

    page.goto("method/")
    saved = [{"slug": f"r{n}", "title": "", "target": story[1]} for n, story in enumerate(STORIES)]
    page.evaluate("(text) => localStorage['padelscout:/:saved'] = text", json.dumps(saved))
    assert not any("Down" in news or "Up" in news for news in visit(0))
    for day in (1, 2):
        told = visit(day)
        for news, story in zip(told, STORIES, strict=True):
            assert story[day + 1] in news, story
        assert visit(day) == told
    # After a rollback, an older price is no move.
    assert not any("Down" in news or "Up" in news for news in visit(1))


def test_a_page_and_a_card_both_remember_the_price_of_their_day(page, demo, index):
    path = path_of(demo, "many_shops")
    save(page, path)
    page.goto("brands/okari/")
    page.locator(".card .save").first.click()
    page.wait_for_function("keeping.saved[1].seen")
    for racket in index["rackets"]:
        racket["amount"] = racket.get("amount", 0) - 7
    index["asOf"] = "2999-01-01T00:00:00Z"
    page.route("**/rackets.json", lambda route: route.fulfill(json=index))
    page.locator("[data-page=saved]").click()
    expect(page.locator("#saved .tags")).to_contain_text(["Down €7.00"] * 2)
    expect(page.locator("#summary")).to_contain_text("2 rackets have news")


def test_a_target_is_read_as_people_type_it(page, demo):
    save(page, path_of(demo, "many_shops"), "150")
    box, status = page.locator("#keep .target input"), page.locator("#keep [role=status]")
    for typed, said in [
        ("99,95", "€99.95"),
        ("abc", "Type a price"),
        ("99.95", "€99.95"),
        ("-5", "Type a price"),
        ("1.299,5 €", "€1,299.50"),
        ("0", "Type a price"),
        ("", "no target"),
        ("€ 1,000", "€1,000.00"),
    ]:
        box.fill(typed)
        box.press("Enter")
        expect(status).to_contain_text(said)
    page.reload()
    expect(box).to_have_value("1,000")
    page.goto("es/guardadas/")
    expect(page.locator("#saved .target input")).to_have_value("1.000")
    expect(page.locator("#saved .tags")).to_contain_text("Objetivo alcanzado")


def test_old_prices_are_called_old(page, demo, index):
    save(page, path_of(demo, "many_shops"), "999")
    later = datetime.fromisoformat(index["asOf"]).astimezone(UTC) + timedelta(days=3)
    page.clock.set_fixed_time(later)
    page.goto("saved/")
    expect(page.locator("#saved .tags")).to_contain_text("Old price, from")
    expect(page.locator("#saved .tag.ball, #saved .tag.good")).to_have_count(0)


def test_prices_that_cannot_be_loaded_take_no_racket_away(page, demo):
    save(page, path_of(demo, "many_shops"))
    page.route("**/*.json", lambda route: route.abort())
    page.goto("saved/")
    expect(page.locator("#summary")).to_contain_text("could not be loaded")
    expect(page.locator("#saved li h2")).to_contain_text("Meridian")
    expect(page.locator("#saved .news")).to_be_empty()


def test_tabs_share_the_list_and_another_site_on_the_host_does_not(page, demo, address):
    other = page.context.new_page()
    other.goto("saved/")
    expect(other.locator("#none")).to_be_visible()
    save(page, path_of(demo, "one_shop"))
    other.get_by_role("button", name="from saved").press("Enter")
    expect(page.locator("#keep .save")).to_have_attribute("aria-pressed", "false")
    other.keyboard.press("Enter")
    expect(page.locator("#keep .save")).to_have_attribute("aria-pressed", "true")

    def as_another_site(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace("/another/", "/")))

    other.route(f"{address}another/**", as_another_site)
    other.goto("another/saved/", wait_until="networkidle")
    expect(other.locator("#none")).to_be_visible()


def test_saves_and_picks_follow_a_rename_and_outlast_a_withdrawal(browser, page, demo, morning):  # noqa: F811
    for case in ("true_drop", "day_of_history"):
        save(page, path_of(demo, case), "80")
        page.locator("#keep").get_by_role("checkbox").check()
    stored = page.evaluate("({...localStorage})")
    with serve(morning) as address, browse(browser, address, width=360) as later:
        later.goto("method/")
        later.evaluate("(stored) => void Object.assign(localStorage, stored)", stored)
        later.reload()
        expect(later.locator("#picks li").first).to_contain_text(MARKUP)
        later.goto("saved/")
        renamed = later.locator("#saved li", has_text=MARKUP)
        expect(renamed.locator(".target input")).to_have_value("80")
        expect(later.locator("#saved li", has_text="Tramontana")).to_contain_text("no longer on")
        later.goto("compare/")
        expect(later.locator("thead")).to_contain_text(MARKUP)
        expect(later.locator("#gone")).to_contain_text("Tramontana")
        assert later.locator("[onerror]").count() == 0


@pytest.mark.parametrize("damage", ["{", "null", '{"a":1}', '[null, 3, {"slug": "../x"}]'])
def test_damaged_storage_is_told_and_then_mended(page, demo, damage):
    page.goto("method/")
    page.evaluate("(text) => localStorage['padelscout:/:saved'] = text", damage)
    page.goto("saved/")
    expect(page.get_by_role("alert")).to_contain_text("could not be read")
    page.get_by_role("button", name="OK").click()
    save(page, path_of(demo, "one_shop"))
    page.goto("saved/")
    expect(page.locator("#saved li")).to_have_count(1)
    expect(page.locator("#tray")).to_be_hidden()


@pytest.mark.parametrize("method", ["getItem", "setItem"])
def test_refused_storage_is_told_and_picks_still_reach_the_comparison(page, method):
    page.add_init_script(f"Storage.prototype.{method} = () => {{ throw new Error() }}")
    page.goto("brands/okari/")
    for box in page.get_by_role("checkbox").all()[:2]:
        box.check()
    expect(page.get_by_role("alert")).to_contain_text("will not store")
    page.locator("#tray .primary").click()
    expect(page.get_by_role("columnheader")).to_have_count(3)


@pytest.mark.parametrize(
    ("width", "scheme", "path"), [(360, "light", "es/guardadas/"), (1280, "dark", "saved/")]
)
def test_the_saved_page_is_accessible_and_fits(browser, address, demo, width, scheme, path):
    with browse(browser, address, width=width, color_scheme=scheme) as page:
        page.goto(path)
        expect(page.locator("#none")).to_be_visible()
        audit(page)
        for case in ("long_name", "all_sold_out", "only_feed_down", "many_shops"):
            save(page, path_of(demo, case), "999")
        audit(page)
        page.goto(path)
        expect(page.locator("#saved li")).to_have_count(4)
        audit(page)
