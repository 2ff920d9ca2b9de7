"""A doubted price, from the desk's question to the site."""

import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.prices.stories import NAMES, NOW
from tests.prices.test_stories import of, page_of
from tests.small_shop import select
from tests.storefront.reading import text
from warehouse._refresh import refresh

pytestmark = pytest.mark.slow


def rows_at(desk, path):
    return LexborHTMLParser(desk.get(path).text).css("tbody tr")


def question(desk, story):
    [row] = [row for row in rows_at(desk, "/prices") if NAMES[story] in row.text()]
    return row


def key(row):
    return row.css_first("button").attributes["value"]


def doubted(cli, workspace):
    return json.loads(cli("status", "--format", "json", workspace=workspace).out)["prices_in_doubt"]


def test_a_question_shows_the_other_prices_and_the_shops_link(stories, open_desk, cli):
    desk = open_desk(stories)
    row = question(desk, "typo_in_a_new_offer")
    assert "23.90 Far below the other shops" in text(row, "td")
    assert "240.00 a" in text(row, "td")
    assert {link.attributes["href"][:17] for link in row.css("a.outside")} == {
        "https://a.example",
        "https://b.example",
    }
    assert "It leapt from 240.00" in text(question(desk, "typo_kept"), "td")
    count = len(rows_at(desk, "/prices"))
    assert doubted(cli, stories) == count == 27
    assert f"Prices in doubt: {count}." in cli("status", workspace=stories).out


def test_answers_count_from_the_next_build_until_they_are_undone(stories_copy, open_desk, cli):
    workspace, desk = stories_copy, open_desk(stories_copy)
    before = doubted(cli, workspace)
    right, slip = key(question(desk, "halved_far_from_a_rival")), key(question(desk, "typo_kept"))
    [racket] = of(workspace, "halved_and_restored", "catalogue.rackets", "racket_id")
    believed = key(rows_at(desk, f"/prices/{racket['racket_id']}")[0])

    assert "100.00 for Sampla" in desk.submit("/prices", right=right).text
    assert "You have said so already" in desk.submit("/prices", right=right).text
    assert "2 prices at a are slips" in desk.submit("/prices", slip=[slip, believed]).text
    assert desk.submit("/prices", right=f"{right}9").status_code == 400
    assert len(select(workspace, "from operator.price_answers")) == 3
    assert doubted(cli, workspace) == before - 2

    def outcome():
        refresh(workspace, at=NOW)
        return [
            of(workspace, "halved_far_from_a_rival", "catalogue.best_prices")[0]["price"],
            of(workspace, "typo_kept", "catalogue.offer_prices")[0]["doubt"],
            of(workspace, "halved_and_restored", "catalogue.price_verdicts")[0]["lowest_price"],
            doubted(cli, workspace),
        ]

    assert outcome() == [100, "slip", 240, before - 2]
    assert cli("publish", workspace=workspace).status == 0
    assert text(page_of(workspace, "typo_kept"), "#offers .sum") == "Listed at a mistaken price"
    for answer_id in (1, 2):
        desk.submit(f"/history/{answer_id}/undo")
    assert outcome() == [250, "leap", 100, before]
