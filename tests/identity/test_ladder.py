from collections import defaultdict

import pytest

from tests.identity import market
from tests.small_shop import select

pytestmark = pytest.mark.slow


def grouping(rackets):
    groups = defaultdict(set)
    for listing, racket in rackets.items():
        groups[racket].add(listing)
    return sorted(sorted(group) for group in groups.values())


@pytest.mark.parametrize("state", ["first", "next"])
def test_each_listing_has_its_racket_or_its_refusal(seasons, state):
    listings = market.read(market.FIRST_DAY + (market.NEXT_SEASON[1:] if state == "next" else ""))
    wanted = {key: racket for key, (_, racket) in listings.items()}
    found = seasons[1][state]

    assert {key: f"- {each['refusal']}" for key, each in found.items() if each["refusal"]} == {
        key: racket for key, racket in wanted.items() if racket.startswith("-")
    }
    assert grouping({k: v["racket_id"] for k, v in found.items() if v["racket_id"]}) == grouping(
        {key: racket for key, racket in wanted.items() if not racket.startswith("-")}
    )


def test_a_listing_names_the_highest_rung_that_holds(seasons):
    first = seasons[1]["first"]
    rungs = {
        ("a", "plain"): "created",
        ("c", "by barcode"): "barcode",
        ("c", "by part"): "part_number",
        ("b", "reworded"): "name",
    }
    assert {key: first[key]["rung"] for key in rungs} == rungs


def test_next_seasons_models_move_no_listing(seasons):
    first, later = seasons[1]["first"], seasons[1]["next"]
    before = {each["listing_id"]: each["racket_id"] for each in first.values()}
    after = {each["listing_id"]: each["racket_id"] for each in later.values()}

    assert before.keys() - after.keys() == {first["a", "reused"]["listing_id"]}
    assert {key: racket for key, racket in before.items() if after.get(key, racket) != racket} == {}


def test_a_reused_sku_keeps_its_earlier_offer_and_history(seasons):
    workspace, states = seasons
    spans = select(
        workspace,
        "select racket_id, status, valid_to::varchar as valid_to from catalogue.price_history "
        "join catalogue.offers using (listing_id, racket_id) where offers.sku = 'reused' "
        "order by valid_from",
    )
    assert [tuple(span.values()) for span in spans] == [
        (states["first"]["a", "reused"]["racket_id"], "stale", "2026-01-10 00:00:00"),
        (states["next"]["a", "reused"]["racket_id"], "live", None),
    ]


def test_every_id_once_given_still_resolves_unless_it_was_no_racket(seasons):
    workspace, states = seasons
    given = {each["racket_id"] for state in states.values() for each in state.values()} - {None}
    resolving = select(
        workspace,
        "select racket_id as id from catalogue.rackets "
        "union select old_racket_id from catalogue.racket_redirects",
    )
    assert given - {each["id"] for each in resolving} == {states["next"]["a", "grey"]["racket_id"]}


def test_the_operator_outranks_the_ladder(seasons):
    workspace, states = seasons
    before = {key: each["racket_id"] for key, each in states["next"].items()}
    after = {key: each["racket_id"] for key, each in states["answered"].items()}
    created = [("c", "only here"), ("b", "new word"), ("a", "typo"), ("b", "undated")]
    new_ids = {after[key] for key in created}

    assert len(new_ids - {None, *before.values()}) == len(created)
    assert {
        k: racket for k, racket in after.items() if racket != before[k] and k not in created
    } == {
        ("c", "hack"): before["b", "hack 24"],
        ("c", "cross"): None,
        ("b", "dummy 2"): before["a", "dummy 1"],
        ("a", "grey"): None,
        ("c", "odd word"): before["a", "plain"],
    }
    assert select(
        workspace, "select name from catalogue.rackets where racket_id = ?", after["a", "hack 23"]
    ) == [{"name": "Hack <03>"}]


def test_namesakes_are_ambiguous(seasons):
    workspace, states = seasons
    ambiguous = select(workspace, "select racket_id from catalogue.rackets where is_ambiguous")
    namesakes = [("a", "twin 1"), ("a", "twin 2"), ("a", "undated"), ("b", "undated")]
    assert {each["racket_id"] for each in ambiguous} == {
        states["answered"][key]["racket_id"] for key in namesakes
    }
