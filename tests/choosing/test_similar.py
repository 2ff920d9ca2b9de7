"""Who a racket is for, and what its page offers in its place."""

import json
import shutil
from dataclasses import replace

import pytest
from selectolax.lexbor import LexborHTMLParser

from storefront import _advice
from storefront.catalogue import Specification, read_catalogue
from storefront.database import DATABASE_FILE
from storefront.pages import Pages
from storefront.preview import racket_page
from tests.storefront.reading import read, text
from warehouse import connections

pytestmark = pytest.mark.slow

CHILDRENS = {"small", "junior", "aged", "filed", "feather"}
BEGINNERS = {"start", "twin", "black", "blue", "red", "shipped", "unsaid", "dear", "disputed"}
EXPERTS = {"old", "expert", "disputed", "third", "fourth", "fifth"}


def offered(market, rackets, sku, section):
    by_slug = {racket.slug: name for name, racket in rackets.items()}
    return {
        by_slug[card.css_first("a").attributes["href"].split("/")[-2]]: " ".join(
            card.text().split()
        )
        for card in read(market, rackets[sku].path).css(f"{section} .card")
    }


def test_a_title_a_column_a_category_or_a_weight_says_who_a_racket_is_for(rackets):
    assert {
        sku: (racket.audience, racket.audience_reason)
        for sku, racket in rackets.items()
        if racket.audience != "adults"
    } == {
        "junior": ("children", "title"),
        "small": ("children", "column"),
        "aged": ("children", "column"),
        "filed": ("children", "category"),
        "feather": ("children", "weight"),
        "woman": ("women", "title"),
        "hers": ("women", "column"),
    }


def test_no_adults_page_offers_a_childs_racket_nor_a_beginners_an_experts(market, rackets):
    for sku in rackets.keys() - CHILDRENS:
        others = offered(market, rackets, sku, "main").keys()
        assert not others & CHILDRENS, sku
        assert sku not in BEGINNERS or not others & EXPERTS, sku


def test_a_cheaper_one_leads_and_each_says_how_it_differs(market, rackets):
    cards = offered(market, rackets, "start", "#similar")
    # Not the Drive's other colours, nor one that is far dearer, heavier or older, nor a carbon
    # racket of no stated level.
    assert list(cards) == ["black", "twin", "shipped", "unsaid"]
    assert cards["black"].endswith(
        "€30.00 cheaper Face: Carbon 3K instead of Fibreglass "
        "Alike in shape, balance, weight and level"
    )
    assert "€2.00 more" in cards["twin"]
    assert cards["unsaid"].endswith("Alike in shape, weight and level Could not compare: balance")


def test_a_model_that_is_named_after_a_player_is_that_players(rackets):
    assert rackets["coello"].players == ["Arturo Coello"]
    assert rackets["twin"].players == []


def test_a_much_older_model_is_offered_where_there_is_no_other(market, rackets):
    cards = offered(market, rackets, "disputed", "#similar")
    assert list(cards) == ["ancient"] and "5 years older" in cards["ancient"]


def test_generations_are_listed_apart_and_named_in_the_preview_too(market, rackets):
    cards = offered(market, rackets, "fourth", "#years")
    assert list(cards) == ["fifth", "third"]
    assert cards["fifth"].endswith("Next version") and cards["third"].endswith("Previous version")
    assert not offered(market, rackets, "fourth", "#similar").keys() & cards.keys()
    preview = LexborHTMLParser(racket_page(market, rackets["fourth"].racket_id, root="/"))
    assert text(preview, "#years") == text(read(market, rackets["fourth"].path), "#years")


def test_a_value_that_research_replaced_is_not_called_alike(rackets):
    start, black = rackets["start"], rackets["black"]
    verified = Specification("shape", "teardrop", [], is_verified=True)
    black = replace(black, specifications={**black.specifications, "shape": verified})
    contrast = start.likenesses[0].contrast(start, black)
    assert "shape" in contrast.different and "shape" not in contrast.shared


@pytest.mark.parametrize("said", [("level", "advanced"), ("not_for_level", "beginner")])
def test_promoted_research_keeps_a_racket_from_beginners(market, rackets, skus, tmp_path, said):
    shutil.copy(market.public / DATABASE_FILE, tmp_path)
    fact = dict(zip(("attribute", "value"), said, strict=True))
    with connections.write(tmp_path / DATABASE_FILE) as connection:
        row = [
            rackets["twin"].racket_id,
            json.dumps({"sentences": [{"facts": [fact]}], "disputed": []}),
        ]
        connection.execute("insert into public.analyses values ('release', ?, ?)", row)
        catalogue = read_catalogue(connection)
    likenesses = catalogue.rackets[rackets["start"].racket_id].likenesses
    assert [skus[likeness.racket_id] for likeness in likenesses] == ["black", "shipped", "unsaid"]
    [page] = _advice.files(Pages(catalogue, market.settings()))
    advice = page.values["advice"]
    picks = advice["answers"]["adult beginner unsure unsure 100"]
    slugs = [advice["picks"][number][0] for number in picks]
    assert len(slugs) == 3 and rackets["twin"].slug not in slugs
