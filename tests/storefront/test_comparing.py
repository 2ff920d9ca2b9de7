"""Picks, their tray and the comparison, in a real browser."""

import json

import pytest
from playwright.sync_api import expect

from padelscout.demo.market.cases import CASES
from tests.storefront.browsing import audit, browse
from tests.storefront.reading import euros, path_of, read, text

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)

# The browser scrolls to the focus before the next frame.
FOCUS_IS_COVERED = """async () => {
    await new Promise(requestAnimationFrame);
    const focused = document.activeElement, box = focused.getBoundingClientRect();
    return [...document.querySelectorAll("#tray, #sheet thead")].some((cover) => {
        const { top, bottom } = cover.getBoundingClientRect();
        return !cover.contains(focused) && focused != document.body
            && box.bottom > top + 1 && box.top < bottom - 1;
    });
}"""


def link(demo, *cases):
    return "?" + "&".join(f"r={path_of(demo, case).split('/')[1]}" for case in cases)


def names(*cases):
    return [CASES[case].full_name for case in cases]


def pick(page, demo, *cases):
    for case in cases:
        page.goto(path_of(demo, case))
        page.locator("#keep").get_by_role("checkbox").press("Space")


def test_each_column_says_what_its_rackets_page_says(page, demo):
    cases = ("new_cheap_shop", "true_drop", "glitch_today", "price_rise")
    page.goto(f"compare/{link(demo, *cases)}")
    expect(page.get_by_role("columnheader")).to_have_count(5)
    for column, case in enumerate(cases):
        own = read(demo, path_of(demo, case))
        price, shipping, stock, shop = (
            page.locator(f"tr.{row} td").nth(column)
            for row in ("prices", "shipping", "stock", "shops")
        )
        assert euros(price.inner_text()) == euros(text(own, "#verdict dl"))[:1]
        said = " ".join(f"{stock.inner_text()} {shipping.inner_text()}".split())
        assert text(own, "#price .facts").startswith(said)
        button = own.css_first("#price a[data-retailer]").attributes
        for name in ("href", "rel", "data-racket", "data-retailer"):
            assert shop.locator("a").get_attribute(name) == button[name]
    assert page.locator("tr.verdicts td").all_inner_texts() == [
        *["Below the usual price"] * 2,
        "Usual price",
        "Above the usual price",
    ]
    expect(page.locator("#compare")).to_contain_text("commission")


def test_values_that_can_both_be_true_are_not_said_to_differ(page, demo):
    stated = [
        {"shape": "round", "face": "carbon", "weight": "360-375", "core": "soft_eva"},
        {"shape": "diamond", "face": "carbon_12k", "weight": "365", "core": "hard_eva"},
    ]
    index = json.loads((demo.public / "site/rackets.json").read_text(encoding="utf-8"))
    for entry, values in zip(index["rackets"], stated, strict=False):
        entry["values"] = entry["specifications"] = values
    page.route("**/rackets.json*", lambda route: route.fulfill(json=index))
    page.goto("compare/?" + "&".join(f"r={entry['slug']}" for entry in index["rackets"][:2]))
    expect(page.locator("th:has(.tag)")).to_have_text(["Shape differs", "Core differs"])


def test_picks_outlast_the_page_and_are_compared_by_keyboard(page, demo):
    pick(page, demo, "one_shop")
    page.goto("./?q=okari")
    expect(page.locator("#count")).not_to_be_empty()
    boxes = page.locator("#results").get_by_role("checkbox")
    for box in boxes.all()[:3]:
        box.press("Space")
    expect(boxes.nth(3)).to_be_disabled()
    assert page.locator("#results a").count() == boxes.count()
    page.goto("es/bajadas/")
    expect(page.locator("#picks li")).to_have_count(4)
    page.locator("#picks button").first.press("Enter")
    expect(page.locator("#picks button").first).to_be_focused()

    page.goto("compare/")
    expect(page.get_by_role("columnheader")).to_have_count(4)
    page.get_by_role("button", name="Remove").first.press("Enter")
    page.keyboard.type(CASES["many_shops"].full_name)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: url.endswith(link(demo, "many_shops")[1:]))
    page.goto("method/")
    expect(page.locator("#picks li")).to_have_count(3)
    expect(page.locator("#picks li").last).to_contain_text(CASES["many_shops"].full_name)


def test_a_link_shows_its_rackets_and_leaves_the_readers_own(page, demo):
    own, shared = ("one_shop", "true_drop"), ("shops_disagree", "all_sold_out")
    page.goto(f"./{link(demo, *own)}")
    expect(page.locator("#picks a")).to_have_text(names(*own))

    page.goto(f"./{link(demo, *shared)}")
    expect(page.locator("#picks a")).to_have_text(names(*shared))
    page.locator("#picks button").first.click()
    page.get_by_role("button", name="Show mine").click()
    expect(page.locator("#picks a")).to_have_text(names(*own))
    assert "r=" not in page.url

    page.goto(f"compare/{link(demo, *shared)}")
    expect(page.locator("thead a")).to_contain_text(["Hayate", "Tormenta"])
    expect(page.get_by_role("table")).to_contain_text("Shops disagree: ")
    expect(page.locator("tr.shops a")).to_have_count(1)
    page.get_by_role("button", name="Remove").last.click()
    page.goto("method/")
    expect(page.locator("#picks a")).to_have_text(names(*own))

    page.goto(f"compare/{link(demo, *shared)}")
    page.get_by_role("button", name="Replace mine").click()
    page.goto("method/")
    expect(page.locator("#picks a")).to_have_text(names(*shared))


def test_an_old_link_follows_a_merge_and_tells_of_a_lost_racket(page, demo):
    with demo.read() as connection:
        [(old,)] = connection.execute("select path from public.old_addresses").fetchall()
    page.goto(f"compare/{link(demo, 'merged')}&r={old.split('/')[1]}&r=never-was")
    expect(page.locator("thead a")).to_have_text([CASES["merged"].full_name])
    expect(page.locator(".adder [role=status]")).to_contain_text("no longer on the site")


def test_controls_on_cards_move_nothing(page):
    page.goto("brands/okari/")
    heights = "[...document.querySelectorAll('.card')].map((card) => card.offsetHeight)"
    decorated = page.evaluate(heights)
    page.evaluate("document.querySelectorAll('.keep').forEach((part) => part.remove())")
    assert decorated == page.evaluate(heights)


@pytest.mark.parametrize(
    ("width", "scheme", "comparison"), [(360, "light", "es/comparar/"), (1280, "dark", "compare/")]
)
def test_nothing_covers_the_focus_and_names_stay_in_view(
    browser, address, demo, width, scheme, comparison
):
    with browse(browser, address, width=width, color_scheme=scheme) as page:
        pick(page, demo, "long_name", "shops_disagree", "all_sold_out", "many_shops")
        expect(page.locator("#tray")).to_be_visible()
        assert page.locator("#tray").bounding_box()["height"] < 64
        audit(page)
        for _ in range(60):
            page.keyboard.press("Tab")
            assert not page.evaluate(FOCUS_IS_COVERED)
        if width == 360:
            page.get_by_role("button", name="4 of 4 picked").press("Enter")
            expect(page.locator("#picks li").last).to_be_in_viewport(ratio=1)
            page.keyboard.press("Escape")
            expect(page.locator("#picks")).to_be_hidden()

        page.set_viewport_size({"width": width, "height": 600})
        page.goto(comparison)
        expect(page.get_by_role("columnheader")).to_have_count(5)
        audit(page)
        page.locator("#sheet tr").last.scroll_into_view_if_needed()
        for name in page.locator("thead a").all():
            expect(name).to_be_in_viewport(ratio=1)
        assert page.locator("thead").bounding_box()["height"] < 150
        page.locator("footer a").last.focus()
        for _ in range(14):
            page.keyboard.press("Shift+Tab")
            assert not page.evaluate(FOCUS_IS_COVERED)
