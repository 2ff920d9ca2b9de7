"""The adviser: every answer that it has, and its page in a browser."""

import pytest
from playwright.sync_api import expect

from tests.choosing.test_similar import CHILDRENS, EXPERTS
from tests.storefront.browsing import audit, browse, serve
from warehouse.connections import rows

pytestmark = pytest.mark.slow


def test_no_answer_breaks_a_promise(market, rackets, skus):
    with market.read() as connection:
        answers = rows(connection, "from public.advice")
    assert len(answers) == 3 * 4 * 4 * 4 * 7
    advised = set()
    for answer in answers:
        picks = {skus[pick["racket_id"]] for pick in answer["picks"]}
        advised |= picks
        assert picks <= CHILDRENS if answer["who"] == "child" else not picks & CHILDRENS
        assert answer["level"] not in ("beginner", "unsure") or not picks & EXPERTS
        assert len(picks & {"black", "blue", "red"}) <= 1
        assert all(len(pick["reasons"]) >= 1 for pick in answer["picks"])
        for best in (rackets[sku].best for sku in picks if answer["budget"]):
            assert best.price + (5 if best.shipping is None else best.shipping) <= answer["budget"]
    assert {"shipped", "unsaid", "junior", "fifth"} <= advised and "silent" not in advised


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_a_beginner_gets_three_rackets_and_back_keeps_them(market, browser, width, scheme):
    with (
        serve(market) as address,
        browse(browser, address, width=width, color_scheme=scheme) as page,
    ):
        page.goto("advice/")
        page.get_by_label("What is the player's level?").select_option("Beginner")
        page.get_by_label("What is the budget?").select_option("Up to €100")
        page.get_by_role("button", name="Show my rackets").press("Enter")
        expect(page.get_by_role("heading", name="Rackets for you")).to_be_focused()
        names = ["Nox Equation 2025", "Head Evo 2025", "Adidas Drive Black 2025"]
        expect(page.locator("#results h3")).to_have_text(names)
        first = page.locator("#results > li").first
        expect(first.locator(".reasons li").first).to_have_text("Level: Beginner Shop A says so")
        expect(first.locator(".unknowns")).to_contain_text("Feel Not stated")
        audit(page)
        first.get_by_role("link", name=names[0]).click()
        expect(page.locator("h1")).to_have_text(names[0])
        audit(page)
        page.go_back()
        expect(page.locator("#results h3")).to_have_text(names)
        page.get_by_role("link", name="Español").click()
        expect(page.get_by_label("¿Cuál es el presupuesto?")).to_have_value("100")
        expect(page.locator("#results h3").last).to_have_text("Adidas Drive Negro 2025")
        audit(page)


def test_with_fewer_than_three_it_says_why(market, browser):
    with serve(market) as address, browse(browser, address) as page:
        status = page.locator("#advice [role=status]")
        page.goto("advice/?level=beginner&budget=60&style=nonsense")
        expect(status).to_have_text(
            "No racket fits your answers. Others fit, but cost more than your budget."
        )
        page.get_by_role("button", name="Try a budget of €75").click()
        expect(page.locator("#results h3")).to_have_text(["Adidas Drive Black 2025"])
        page.goto("advice/?level=advanced&style=power")
        expect(status).to_contain_text("1 racket fits your answers. Shops state too little")


def test_what_gives_a_beginner_power_is_still_a_drawback(market, rackets):
    with market.read() as connection:
        [(picks,)] = connection.execute(
            "select picks from public.advice where who = 'adult' and level = 'beginner' "
            "and style = 'power' and strength = 'unsure' and budget is null"
        ).fetchall()
    [bold] = [pick for pick in picks if pick["racket_id"] == rackets["bold"].racket_id]
    assert bold["drawbacks"] == ["balance", "shape"]
