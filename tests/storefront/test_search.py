"""The finder and the header's suggestions, in a real browser."""

import re
import shutil
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from padelscout.cli import main
from padelscout.demo.market.cases import CASES
from tests.serve_desk import serve_desk
from tests.small_shop import add_settings, select
from tests.storefront.browsing import audit, browse, serve
from tests.storefront.reading import euros, path_of, read
from warehouse._refresh import refresh
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)

FEED = """\
sku,title,brand,price,gtin,mpn,Forma,Nivel,Tacto
1,Adidas Metalbone 3.4 Ale Galán,Adidas,250,,,diamante,avanzado,duro
2,Adidas Metalbone CTRL 3.4,Adidas,240,,AR1CA6U11,redonda,avanzado,
3,Adidas Metalbone Carbon CTRL 3.3,Adidas,150,,,redonda,intermedio,
4,Bullpadel Vertex 04 2025,Bullpadel,200,0840412735967,,diamante,avanzado,
5,Bullpadel Vertex 04 Hybrid 2025,Bullpadel,210,,,,,
6,Bullpadel Vertex 03 2023,Bullpadel,120,,,diamante,,
7,Bullpadel Vertex 04 Junior 2025,Bullpadel,70,,,,,
8,Bullpadel Flow W 2025,Bullpadel,160,,,,,
9,Lok Maxx Flow 2025,Lok,170,,,,,
10,Nox AT10 Luxury Genius 18K Alum 2025 by Agustín Tapia,Nox,260,,,lágrima,,
11,Nox X-One Rojo 2025,Nox,60,,,redonda,principiante,blando
12,Nox X-Hero 2025,Nox,110,,,redonda,principiante / intermedio,
13,StarVie Titania Soft 2024,StarVie,95,,,,,
14,Head Speed Pro 2025,Head,230,,,,,
"""
METALBONE, CONTROL = "adidas-metalbone-2025", "adidas-metalbone-control-2025"
CARBON, VERTEX = "adidas-metalbone-carbon-control-2024", "bullpadel-vertex-04-2025"
HYBRID, JUNIOR = "bullpadel-vertex-04-hybrid-2025", "bullpadel-vertex-04-junior-2025"
OLD_VERTEX, FLOW = "bullpadel-vertex-03-2023", "bullpadel-flow-woman-2025"
AT10, TITANIA = "nox-at10-luxury-genius-18k-alum-2025", "starvie-titania-soft-2024"
ONE, HERO = "nox-x-one-red-2025", "nox-x-hero-2025"


@pytest.fixture(scope="module")
def market(demo, made_once):
    """The demo, with a shop of known brands, and three words taught at the desk."""

    def make(folder):
        workspace = Workspace(shutil.copytree(demo.root, folder, symlinks=True))
        where = ["--workspace", str(folder)]
        (folder / "known.csv").write_text(FEED, encoding="utf-8")
        feed = 'location = "known.csv"\nmin_valid_items = 3\nmay_create = true'
        add_settings(workspace, f"[feeds.known]\n{feed}")
        assert main(["ingest", "known", *where]) == 0
        with serve_desk(workspace) as desk:
            desk.submit("/words", phrase="huesito", role="alias", means="metalbone")
            desk.submit("/words", phrase="zumzum", role="noise")
            desk.submit("/words/reader", phrase="de piruleta", means="whole shape round")
        refresh(workspace)
        assert main(["publish", *where]) == 0

    return Workspace(made_once("searched", make))


@pytest.fixture(scope="module")
def address(market):
    with serve(market) as address:
        yield address


def open_finder(page, path="./", **parameters):
    page.goto(f"{path}?{urlencode(parameters, doseq=True)}")
    expect(page.locator("#count")).not_to_be_empty()


def found(page):
    links = page.locator("#results h3 a").evaluate_all("(links) => links.map((a) => a.pathname)")
    return [link.split("/")[-2] for link in links]


def ask(page, text):
    page.get_by_role("searchbox").fill(text)
    expect(page.locator("#count")).not_to_be_empty()
    return found(page)


def wishes(page):
    return page.locator(".wish").all_text_contents()


def in_address(page):
    return parse_qs(urlsplit(page.url).query)


def test_search_forgives_how_buyers_type(page):
    open_finder(page)
    expected = {
        "metalbone": [METALBONE, CONTROL, CARBON],
        "metalbone ctrl": [CONTROL, CARBON],
        "metalbonectrl": [CONTROL, CARBON],
        "metalbone 3.3": [CARBON],
        "metalbone control 25": [CONTROL],
        "at 10 18k aluminio": [AT10],
        "at10 luxury": [AT10],
        "tapia": [AT10],
        "pala de galán": [METALBONE],
        "star vie": [TITANIA],
        "flow woman": [FLOW],
        "flow mujer": [FLOW],
        "vertex04": [VERTEX, HYBRID],
        "2025 VÉRTEX 4 bull": [VERTEX, HYBRID],
        "nox x one roja": [ONE],
        "840412735967": [VERTEX],
        "0 840412 735967": [VERTEX],
        "ar1ca6u11": [CONTROL],
    }
    assert {text: ask(page, text) for text in expected} == expected
    assert wishes(page) == []


def test_every_full_name_comes_first_and_every_title_is_found(page, market):
    open_finder(page)
    query = """
        select concat_ws(' ', brand, name, model_year) as text, path, 1 as within
        from public.rackets where not is_ambiguous
        union select title, path, 3 from public.offers join public.rackets using (racket_id)
    """
    missed = page.evaluate(
        """async (cases) => {
            const index = await loadSearch();
            return cases.filter(({ text, path, within }) =>
                !index.suggest(text, within).some(({ slug }) => path == `rackets/${slug}/`));
        }""",
        select(market, query),
    )
    assert missed == []


def test_a_doubtful_match_says_so_and_nonsense_finds_nothing(page):
    open_finder(page)
    for text, first, remark in [
        ("bulpadel vertx", [VERTEX], "spelt nearly the same"),
        ("hed speed", ["head-speed-pro-2025"], "spelt nearly the same"),
        ("vertex 03 hybrid 2023", [OLD_VERTEX], "match only in part"),
        ("titania frobnitz", [TITANIA], "No racket has “frobnitz”"),
        *((text, [], "No racket matches") for text in ("<b>zzz", "!!!", "iphone 15 pro", "987654")),
    ]:
        assert ask(page, text)[:1] == first, text
        expect(page.locator("#remark")).to_contain_text(remark)


def test_a_filter_that_is_left_off_and_a_word_that_is_passed_over_are_named(page):
    open_finder(page)
    for text, filters, remark in [
        ("raqueta para mi hijo 8 años", ["For: Children"], "did not understand “8” or “anos”"),
        ("metalbone niño", [], "not filtered by “For: Children”"),
        ("vertex no diamante", [], "not filtered by “Shape: Diamond”"),
        ("redonda buena 100-150", ["Shape: Round", "From €100 to €150"], ""),
    ]:
        assert ask(page, text), text
        assert wishes(page) == filters, text
        expect(page.locator("#remark")).to_contain_text(remark)
    page.get_by_role("link", name="Español").click()
    expect(page.locator(".wish")).to_have_text(["Forma: Redonda", "De 100 € a 150 €"])


def test_a_word_taught_at_the_desk_works_in_search(page):
    open_finder(page, q="zumzum huesito de piruleta")
    assert found(page) == [CONTROL, CARBON]
    assert wishes(page) == ["Shape: Round"]
    assert "zumzum" not in page.locator("#remark").inner_text()


def test_words_become_filters_unless_they_are_part_of_a_name(page):
    open_finder(page)
    expected = {
        "pala redonda principiante": ["Shape: Round", "Level: Beginner"],
        "beginner racket under 100": ["Level: Beginner", "Up to €100"],
        "entre 100 y 150 euros": ["From €100 to €150"],
        "vertex 04 205€": ["Up to €205"],
        "balance alto": ["Balance: High"],
        "bullpadel mujer": ["For: Women"],
        "pala niño": ["For: Children"],
        "principante": ["Level: Beginner"],
        "menos de 360 g": ["Weight: up to 360 g"],
        "pala blanda": ["Feel: Soft"],
        "vertex hybrid": [],
        "soft": [],
    }
    assert {text: (ask(page, text), wishes(page))[1] for text in expected} == expected
    assert TITANIA in found(page)
    page.get_by_role("button", name="Filter instead by Feel: Soft").click()
    assert in_address(page) == {"hardness": ["soft"]}
    assert ONE in found(page) and TITANIA not in found(page)


def test_every_card_and_the_address_catch_up_with_typing(page):
    open_finder(page, q="tapia")
    page.get_by_role("searchbox").select_text()
    page.keyboard.type("2026")
    expect(page).to_have_url(re.compile(r"\?q=2026$"))
    expect(page.locator("#results h3 a").nth(23)).to_be_visible()


def test_a_words_filter_is_undone_by_its_button_or_its_field(page):
    open_finder(page, q="nox redonda hasta 100 €")
    assert found(page) == [ONE]
    page.get_by_role("button", name="Remove the filter Up to €100").press("Enter")
    assert set(found(page)) == {ONE, HERO}
    expect(page.locator("[name=shape]")).to_have_value("round")
    assert in_address(page) == {"q": ["nox redonda"]}
    page.locator("[name=shape]").select_option("teardrop")
    assert found(page) == [AT10]
    assert in_address(page) == {"q": ["nox"], "shape": ["teardrop"]}


def test_childrens_rackets_are_left_out_until_asked_for(page):
    open_finder(page, q="vertex 04")
    assert JUNIOR not in found(page)
    expect(page.locator("#children")).to_contain_text("1 children's racket is left out.")
    page.get_by_role("button", name="See children's rackets").click()
    assert found(page) == [JUNIOR]
    for text in ("Pala Bullpadel Vertex 04 Jr 2025", "vertex niño"):
        open_finder(page, q=text)
        assert found(page) == [JUNIOR]


def test_lists_can_link_to_level_feel_player_and_audience(page):
    for parameters, expected in [
        ({"brand": "nox", "level": "beginner"}, {ONE, HERO}),
        ({"brand": "nox", "level": "intermediate"}, {HERO}),
        ({"brand": "adidas", "hardness": "hard"}, {METALBONE}),
        ({"player": "agustin-tapia"}, {AT10}),
        ({"brand": "bullpadel", "for": "women"}, {FLOW}),
    ]:
        open_finder(page, **parameters)
        assert set(found(page)) == expected, parameters


def test_filters_agree_with_the_warehouse_and_live_in_the_address(page, market):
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
        choices["sort"] = "price"
        for name, value in choices.items():
            field = page.locator(f"#finder [name={name}]")
            field.fill(value) if name in ("min", "max") else field.select_option(value)
        assert in_address(page) == {name: [value] for name, value in choices.items()}
        open_finder(page, **choices)
        expected = select(
            market,
            f"""select path, price from public.rackets join catalogue.best_prices using (racket_id)
            where {where} and audience != 'children' order by price""",
        )
        assert expected and set(found(page)) == {row["path"].split("/")[1] for row in expected}
        prices = euros(" ".join(page.locator("#results .cost").all_inner_texts()))
        assert prices == [row["price"] for row in expected if row["price"]]
    expect(page.locator("#remark")).to_contain_text(re.compile("do not know (its|their) weight"))

    page.get_by_role("button", name="Clear all").press("Enter")
    assert len(found(page)) == 24
    page.get_by_role("button", name="Show more").press("Enter")
    assert len(found(page)) == 48
    expect(page.locator("#results h3 a").nth(24)).to_be_focused()


@pytest.mark.parametrize(("path", "brands"), [("", "brands"), ("es/", "marcas")])
def test_a_result_is_the_card_that_pages_show(page, market, path, brands):
    for brand in ("nox", "lumera"):
        open_finder(page, f"./{path}", brand=brand)
        written = read(market, f"{path}{brands}/{brand}/")
        for part in ("h3", ".traits", ".tag:not(:empty)", ".cost", ".where"):
            drawn = page.locator(f"#results .card > {part}").all_text_contents()
            assert set(drawn) <= {node.text() for node in written.css(f".card > {part}")}
    open_finder(page, f"./{path}", q=CASES["lowest_price"].full_name)
    expect(page.locator("#results .card").first.locator(".tag.good")).not_to_be_empty()
    expect(page.locator("#results .card").first.locator(".photo img")).to_have_count(1)


def test_a_spanish_page_finds_a_colour_in_either_language(page):
    for text in ("Nox X-One Red 2025", "x-one roja"):
        open_finder(page, "es/", q=text)
        assert found(page) == [ONE]
        expect(page.locator("#results h3")).to_contain_text(re.compile("X-One Roj[ao]"))


def test_no_card_passes_for_a_result_until_the_index_has_come(page):
    page.route("**/finder.js*", lambda route: route.abort(), times=1)
    page.goto("./?q=tapia")
    assert found(page) == []
    page.route("**/search/index.json", lambda route: route.abort())
    page.reload()
    expect(page.locator("#remark")).to_contain_text("could not be loaded")
    assert found(page) == []


def test_the_header_suggests_by_keyboard_and_loads_nothing_before(page, market):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(path_of(market, "many_shops"))
    assert not [url for url in asked if "search" in url or "suggestions" in url]
    box, options = page.locator("header").get_by_role("combobox"), page.get_by_role("option")
    box.press_sequentially("metalbone ctr")
    expect(options).to_have_text(
        [
            "Adidas Metalbone Control 2025 €240.00",
            "Adidas Metalbone Carbon Control 2024 €150.00",
            "See all 2 results",
        ]
    )
    box.press("Escape")
    expect(box).to_have_attribute("aria-expanded", "false")
    box.press("ArrowDown")
    expect(options).to_have_count(3)
    box.press("ArrowUp")
    box.press("ArrowUp")
    expect(box).to_have_attribute("aria-activedescendant", options.nth(1).get_attribute("id"))
    box.press("Enter")
    page.wait_for_url(f"**/rackets/{CARBON}/")
    assert not [url for url in asked if "codes" in url]

    box.fill("0840412735967")
    page.get_by_role("option", name="See the result").click()
    page.wait_for_url("**/?q=0840412735967")
    expect(page.locator("#results h3")).to_have_text(["Bullpadel Vertex 04 2025"])


@pytest.mark.parametrize(("width", "scheme", "path"), [(360, "light", "es/"), (1280, "dark", "")])
def test_finder_and_suggestions_are_accessible(browser, address, width, scheme, path):
    with browse(browser, address, width=width, color_scheme=scheme) as page:
        for text in ("bullpadel hasta 205 €", "soft"):
            open_finder(page, f"./{path}", q=text)
            audit(page)
        page.goto(f"./{path}404.html")
        page.locator("header").get_by_role("combobox").fill("vertex")
        expect(page.get_by_role("option")).to_have_count(4)
        page.keyboard.press("ArrowDown")
        audit(page)
