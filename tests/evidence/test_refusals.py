"""What the evaluator's refusal of a claim does to that claim, and to those around it."""

import csv
import json

import pytest

from desk.evidence.submissions import submit
from padelscout.demo.web import Web
from tests.evidence.cases import CASES, CLUB, IS_NIMBLE, LAB, NIMBLE, Says
from tests.evidence.world import TODAY, submissions
from tests.small_shop import select
from warehouse.connections import append
from warehouse.dbt import PROJECT

FIRMNESS = [None, "low", "medium", "high", "declared", "owned"]


def refuse(workspace, claim_ids):
    said = {"run_id": 1, "evaluator": "test", "reason": "It is irony.", "recorded_at": TODAY}
    with workspace.write() as connection:
        append(connection, "research.claim_refusals", [said | {"claim_id": n} for n in claim_ids])


def judged(workspace):
    return {row["claim_id"]: row for row in select(workspace, "from gates.claims")}


@pytest.fixture
def ids(world):
    return json.loads((world.root / "claim_ids.json").read_text())


@pytest.mark.slow
@pytest.mark.parametrize("which", [0, -1])
def test_a_refusal_raises_no_claim_and_ends_no_conflict(world_copy, ids, which):
    before, refused = judged(world_copy), {claim_ids[which] for claim_ids in ids.values()}
    refuse(world_copy, refused)
    after = judged(world_copy)
    assert {after[n]["verdict"] for n in refused if before[n]["verdict"] == "accepted"} == {
        "rejected"
    }
    for claim_id, was in before.items():
        now = after[claim_id]
        assert FIRMNESS.index(now["band"]) <= FIRMNESS.index(was["band"])
        assert (now["family_count"] or 0) <= (was["family_count"] or 0)
        assert not refused & set(now["anchor_claim_ids"])
        if was["verdict"] == "conflicted" and now["rule"] != "evaluator_refused":
            assert now["verdict"] == "conflicted"


@pytest.mark.slow
def test_a_refusal_follows_the_passage_into_later_runs_and_no_further(world_copy, ids):
    case = "manoeuvrable with a low balance"
    refuse(world_copy, [ids[case][1]])
    longer = f"We played for a week. {IS_NIMBLE}"
    sayings = [
        CASES[case][1],
        Says(LAB, longer, NIMBLE, ""),
        Says(LAB, "At the net we found it easy to handle and manoeuvrable.", NIMBLE, ""),
        Says(CLUB, IS_NIMBLE, NIMBLE, ""),
    ]
    web = Web()
    again = submit(world_copy, list(submissions(case, sayings, web)), web.fetcher(), at=TODAY)
    claims = judged(world_copy)
    rules = [claims[claim_id]["rule"] for claim_id in again.claim_ids]
    assert rules == ["evaluator_refused"] * 2 + ["tested_twice_and_anchored"] * 2
    assert 'It said: "It is irony." It would pass with' in claims[ids[case][1]]["reason"]


def test_every_rule_that_holds_a_claim_back_says_what_would_mend_it():
    with (PROJECT / "seeds/evidence/evidence_rules.csv").open(encoding="utf-8") as file:
        rules = list(csv.DictReader(file))
    assert [r["rule"] for r in rules if (r["verdict"] == "accepted") == bool(r["remedy"])] == []
