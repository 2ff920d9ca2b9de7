import pytest
from axe_playwright_python.sync_playwright import Axe

from desk.app import NAVIGATION
from tests.desk.market import MARKUP

pytestmark = pytest.mark.slow


def audit(page, *only_rules):
    options = {"resultTypes": ["violations"]} | ({"runOnly": only_rules} if only_rules else {})
    found = Axe().run(page, options=options)
    assert not found.violations_count, f"{page.url}\n{found.generate_report()}"


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def tab_to(page, selector):
    for _ in range(60):
        if page.locator(f"{selector}:focus").count():
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached {selector}")


def test_the_keyboard_alone_answers_undoes_and_previews_a_word(clerk, desk_page):
    page = desk_page(clerk.desk)
    page.goto("/")
    press(page, "a")
    press(page, "2")
    sides = ["Pala Head Radical Pro", "Head Radical Pro 2025"]
    assert page.locator(".side h2").all_inner_texts() == sides
    page.keyboard.press("a")
    assert page.locator("[name=similar]:checked").count() == 2
    page.keyboard.press("a")
    audit(page)

    press(page, "s")
    assert f"“{sides[0]}” is {sides[1]}." in page.get_by_role("status").inner_text()
    assert sides[0] not in clerk.queue()
    audit(page)
    press(page, "u")
    assert page.locator(".side h2").all_inner_texts() == sides
    assert sides[0] in clerk.queue()

    # Letters typed into the search are not answers.
    page.keyboard.press("/")
    page.keyboard.type("nox nerbo")
    press(page, "Enter")
    press(page, "Enter")
    assert page.locator(".side h2").last.inner_text() == "Nox Nerbo 2025"
    assert len(clerk.select("from operator.answers")) == 1

    tab_to(page, "nav a[href='/words']")
    press(page, "Enter")
    tab_to(page, "[name=phrase]")
    page.keyboard.type("zumzum")
    press(page, "Enter")
    assert "Bullpadel Hack 04 2025 Zumzum" in page.locator("tbody").inner_text()
    audit(page)
    assert not clerk.select("from operator.words")
    press(page, "s")
    assert clerk.select("select phrase from operator.words") == [{"phrase": "zumzum"}]


def test_another_candidate_leaves_an_unticked_listing_unticked(clerk, desk_page):
    page = desk_page(clerk.desk)
    page.goto(clerk.question("b-radical"))
    page.locator(f"[value='{clerk.listing['g-radical']}']").uncheck()
    press(page, "2")
    page.keyboard.press("/")
    page.keyboard.type("nerbo")
    press(page, "Enter")
    press(page, "3")
    press(page, "s")
    decided = clerk.select("select listing_id, other_listing_id from operator.decisions")
    assert [tuple(row.values()) for row in decided] == [
        (clerk.listing["b-radical"], clerk.listing["=a-formula"])
    ]


def test_a_title_full_of_markup_stays_text(clerk, desk_page):
    page, alarms = desk_page(clerk.desk), []
    page.on("dialog", lambda dialog: (alarms.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: alarms.append(message.text))
    question = clerk.question("a-markup")

    def check(path=None):
        if path:
            page.goto(path)
        assert MARKUP in page.locator("main").inner_text(), path
        assert not page.locator("main :is(img, script, b, [href^=javascript])").count(), path

    for path in ("/queue", question, "/rackets?tab=loose"):
        check(path)
    page.goto(question)
    press(page, "n")
    check()
    for path in ("/history", "/history/1"):
        check(path)
    assert not alarms


def test_axe_finds_nothing_on_any_page(demo, open_desk, desk_page):
    page = desk_page(open_desk(demo))
    paths = [path for _, path in NAVIGATION]
    for listing in ("/queue", "/rackets", "/prices"):
        page.goto(listing)
        paths.append(page.locator("tbody a").first.get_attribute("href"))
    for path in [*paths, "/history/1"]:
        page.emulate_media(color_scheme="light")
        page.set_viewport_size({"width": 1360, "height": 900})
        assert page.goto(path).ok, path
        audit(page)
        page.emulate_media(color_scheme="dark")
        page.set_viewport_size({"width": 390, "height": 800})
        audit(page, "color-contrast", "scrollable-region-focusable")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path


def test_tick_all_leaves_out_a_pair_whose_prices_are_far_apart(clerk, desk_page):
    with clerk.workspace.write() as connection:
        connection.execute(
            "update identity.questions set lowest_price = 60 where lowest_price = 115"
        )
    page = desk_page(clerk.desk)
    page.goto(clerk.question("b-radical"))
    page.keyboard.press("a")
    doubted = page.locator("tr", has_text="Prices 1.8 times apart")
    assert "Head Gravity Team" in doubted.inner_text()
    assert not doubted.locator("input").is_checked()
    assert page.locator("[name=similar]:checked").count() == 1
