import json

import pytest

from desk.answers import Decision, Word, record_answer, set_undone
from tests.identity import market
from tests.small_shop import select
from warehouse._refresh import refresh
from warehouse.clock import parse_time
from warehouse.workspace import Workspace


def snapshot(workspace):
    return select(
        workspace,
        "select listing_id, retailer, sku, racket_id, rung, refusal from catalogue.listings",
    )


def answer(workspace, listings):
    ids = {(each["retailer"], each["sku"]): each["listing_id"] for each in listings}

    def decide(verdict, listing, other=None, name=None):
        return Decision(verdict, ids[listing], ids.get(other), name)

    with workspace.write() as connection:
        for summary, decisions in {
            "The 2024 one": [decide("same", ("c", "hack"), ("b", "hack 24"))],
            "A racket of its own": [decide("new", ("c", "only here"))],
            "Not the Storm": [decide("different", ("b", "new word"), ("a", "new brand"))],
            "Not the Cross It": [decide("different", ("c", "cross"), ("a", "cross"))],
            "Merged": [decide("same", ("b", "dummy 2"), ("a", "dummy 1"))],
            "Split": [
                decide("new", ("a", "undated")),
                decide("different", ("a", "undated"), ("b", "undated")),
            ],
            "A toy": [decide("not_racket", ("a", "grey"))],
            "Renamed": [decide("rename", ("a", "hack 23"), name="Hack <03>")],
        }.items():
            record_answer(connection, summary, decisions=decisions)
        record_answer(connection, "A typo", words=[Word("Equatiun", "alias", "Nox", "equation")])
        record_answer(connection, "Noise", words=[Word("Relámpago", "noise")])
        slip = record_answer(
            connection, "A slip", decisions=[decide("same", ("a", "hybrid"), ("a", "plain"))]
        )
        set_undone(connection, slip)


@pytest.fixture(scope="session")
def seasons(made_once, new_workspace):
    """The market built three times: on its first day, a season later, and once answered."""

    def make(folder):
        workspace = new_workspace(folder)
        first = market.read(market.FIRST_DAY)
        states = {}
        for state, at, listings in [
            ("first", "2025-06-01", first),
            ("next", "2026-01-10", first | market.read(market.NEXT_SEASON)),
        ]:
            market.land(workspace, listings, at)
            refresh(workspace, at=parse_time(at))
            states[state] = snapshot(workspace)
        answer(workspace, states["next"])
        refresh(workspace, at=parse_time("2026-01-10"))
        states["answered"] = snapshot(workspace)
        (folder / "states.json").write_text(json.dumps(states))

    folder = made_once("seasons", make)
    states = json.loads((folder / "states.json").read_text())
    return Workspace(folder), {
        state: {(each["retailer"], each["sku"]): each for each in listings}
        for state, listings in states.items()
    }
