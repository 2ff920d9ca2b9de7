"""What a buyer reads in the cases that need care. market.py has the rackets."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from storefront._editorial import read_editorial
from storefront._measured import general_sentence, racket_lines
from storefront._word_files import as_toml
from storefront.catalogue import Specification, Statement, read_catalogue
from storefront.pages import Pages, with_analyses
from storefront.preview import racket_page
from tests.small_shop import select
from tests.storefront.browsing import audit, browse, serve
from tests.storefront.reading import read, text
from warehouse import clock
from warehouse.settings import Settings
from warehouse.trial import trial

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def catalogue(measured_market):
    with measured_market.read() as connection:
        return read_catalogue(connection)


@pytest.fixture(scope="module")
def ids(measured_market):
    """By SKU."""
    offers = select(measured_market, "select sku, racket_id from catalogue.offers")
    return {offer["sku"]: offer["racket_id"] for offer in offers}


@pytest.fixture
def lines(catalogue, ids):
    """lines(sku, other_sku={attribute: value}): its texts by kind, once research verifies those."""

    def find(sku, **verified):
        analyses = {
            ids[key]: SimpleNamespace(
                specifications={
                    name: Specification(name, value, [Statement(value, ["Lab"])], is_verified=True)
                    for name, value in values.items()
                }
            )
            for key, values in verified.items()
        }
        shown = with_analyses(catalogue, analyses)
        found = racket_lines(Pages(shown, Settings()), shown.rackets[ids[sku]])
        return {line.kind: line.text for line in found}

    return find


def test_a_generation_says_what_changed_and_counts_shipping(lines):
    # EVA neither equals hard EVA nor differs from it, and the two weights overlap.
    assert lines("fifth")["previous"] == (
        "Since the Bullpadel Vertex 04 2024, it has changed its balance (medium to high) and face "
        "(carbon 3K to carbon 12K). It keeps the same shape. The older racket costs €61.00 less "
        "today. That counts shipping."
    )


def test_a_sold_out_generation_has_no_price_and_what_it_does_not_state_is_not_the_same(lines):
    assert lines("fourth")["previous"] == (
        "On paper it has the same shape as the earlier Bullpadel Vertex 03 2023. "
        "We cannot compare their balance, core and face."
    )
    assert lines("third").keys() == {"design", "next", "shape"}


def test_the_same_build_passes_over_every_cheaper_racket_that_is_in_some_doubt(lines):
    assert lines("model")["same_build"] == (
        "On paper, the Joma Open 2025 has the same shape, balance, core and face, "
        "and costs €50.00 less."
    )
    # Shipping takes this saving under a tenth.
    assert "same_build" not in lines("frank")


def test_a_disputed_value_is_left_out_on_both_sides(lines):
    assert lines("disputed").keys() == {"price", "design", "previous", "balance", "core", "face"}
    assert "shape" not in lines("disputed")["design"]
    assert "has the same balance. We cannot compare their shape," in lines("before")["next"]


def test_a_range_that_only_touches_another_is_not_lighter(lines):
    # Twenty weigh 360-375 g.
    assert "overlaps the weight of 24 of 26 rackets from 2025" in lines("model")["weight"]
    assert "clearly heavier than 25 of 26 rackets from 2025" in lines("heavier")["weight"]


@pytest.mark.parametrize("sku", ["twin", "junior", "feather"])
def test_a_racket_with_no_fit_field_has_general_sentences_alone(lines, sku):
    assert lines(sku).keys() - {"core", "weight"} == {"shape", "balance"}
    assert not any(character.isdigit() for said in lines(sku).values() for character in said)


@pytest.mark.parametrize("sku", ["undated", "ancient"])
def test_with_no_year_or_few_of_its_year_a_racket_stands_among_all(lines, sku):
    assert "rackets of all years" in lines(sku)["price"]


def test_a_racket_with_no_specification_has_no_analysis(measured_market, catalogue, ids):
    assert not read(measured_market, catalogue.rackets[ids["silent"]].path).css("#analysis")


def test_no_line_contradicts_what_research_put_in_either_table(lines):
    changed = lines("model", model={"shape": "diamond"})
    assert changed.keys() == {"price", "weight", "shape", "balance", "core"}
    assert changed["shape"].startswith("A diamond head")
    assert "same_build" not in lines("model", copy={"face": "carbon"})
    assert "same_build" not in lines("model", model={"hardness": "soft"}, copy={"hardness": "hard"})
    assert "same_build" in lines("model", model={"shape": "round", "hardness": "soft"})
    assert "balance" not in lines("fifth", fourth={"balance": "high"})["previous"]
    assert lines("silent", silent={"core": "foam", "style": "power"}).keys() == {"core", "style"}


def test_what_research_disputes_is_left_out(catalogue, ids):
    disputed = replace(catalogue.rackets[ids["copy"]], disputed_by_research=["shape"])
    shown = replace(catalogue, rackets={**catalogue.rackets, ids["copy"]: disputed})
    pages = Pages(shown, Settings())
    assert not {line.kind for line in racket_lines(pages, disputed)} & {"design", "shape"}
    assert not [line for line in racket_lines(pages, shown.rackets[ids["model"]]) if line.other]


def test_the_operators_word_is_named_as_theirs(measured_market, catalogue, ids):
    [listing] = select(measured_market, "from catalogue.listings where sku = 'undated'")
    answer = {"answer_id": 1, "summary": "", "source": "desk", "recorded_at": clock.now()}
    fact = {"fact_id": 1, "answer_id": 1, "attribute": "weight", "value": "330"}
    added = {
        "operator.answers": [answer],
        "operator.racket_facts": [fact | {"listing_id": listing["listing_id"]}],
    }
    with trial(measured_market, ["racket_standings"], add=added) as connection:
        standings = connection.sql("from racket_standings").to_arrow_table()
    racket = catalogue.rackets[ids["undated"]]
    weight = Specification("weight", "330", [Statement("330", [])])
    pages = Pages(replace(catalogue, _tables={"standings": standings}, _rows={}), Settings())
    _, line = racket_lines(pages, replace(racket, specifications={"weight": weight}))
    assert line.text.startswith("On the light side. It is listed at 330 g")
    assert line.proof[1].endswith("of PadelScout’s editor; the rest, of their shops or our editor.")


def test_every_value_has_a_meaning_and_a_workspace_can_translate_it(
    measured_market, catalogue, tmp_path
):
    values = select(measured_market, "select attribute, value from seeds.specification_values")
    for code in ("en", "es"):
        pages = Pages(catalogue, Settings(site={"languages": [code]}))
        assert all(general_sentence(pages, **value) for value in values)
    assert general_sentence(pages, "weight", "360-375").startswith("Una pala más ligera")
    assert general_sentence(pages, "shape", "square") is None

    (tmp_path / "words").mkdir()
    french = as_toml("fr").replace("A high balance puts", "Un équilibre haut met")
    (tmp_path / "words" / "fr.toml").write_text(french, encoding="utf-8")
    settings = Settings(site={"languages": ["fr"]})
    pages = Pages(catalogue, settings, editorial=read_editorial(tmp_path, settings))
    assert general_sentence(pages, "balance", "high").startswith("Un équilibre haut met")


def test_a_heavy_page_keeps_the_lines_and_an_earlier_releases_database_has_none(catalogue, ids):
    racket = catalogue.rackets[ids["fifth"]]

    def blocks(shown, moved):
        pages = Pages(shown, Settings())
        values = pages.racket_values(racket, None)
        return pages.render("racket/measured.html", racket.path, moved=moved, **values)

    whole, light = (LexborHTMLParser(blocks(catalogue, moved)) for moved in ((), ["proofs"]))
    assert text(light, "p.line") == text(whole, ".said") and not light.css("details")
    assert not blocks(replace(catalogue, _tables={}, _rows={}), ()).strip()


def test_the_preview_has_the_same_lines_and_a_shops_name_stays_text(
    measured_market, catalogue, ids
):
    for sku in ("model", "disputed", "doubted"):
        published = read(measured_market, catalogue.rackets[ids[sku]].path)
        preview = LexborHTMLParser(racket_page(measured_market, ids[sku], root="/"))
        assert text(preview, "#analysis") == text(published, "#analysis")
    assert "€260.00 at <i>B</i> & Co" in text(published, "#analysis .evidence")


@pytest.mark.parametrize(("width", "folder"), [(360, "es/palas"), (1280, "rackets")])
def test_a_line_opens_onto_its_proof(measured_market, browser, width, folder):
    with serve(measured_market) as address, browse(browser, address, width=width) as page:
        page.goto(f"{folder}/nox-equation-2025/")
        link = page.locator("[data-voice=measured] a")
        expect(link).to_be_hidden()
        page.locator("summary", has_text="Joma Open 2025").click()
        expect(link).to_be_visible()
        audit(page)
        link.click()
        expect(page).to_have_url(f"{address}{folder}/joma-open-2025/")
