"""Sources and claims, from the operator's submission through the fetcher to their verdicts."""

import json
from datetime import timedelta

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from desk.answers import set_undone
from desk.evidence.naming import named_racket
from desk.evidence.submissions import submit
from padelscout.demo.web import Web
from research import evidence, verdicts
from research.evidence import ProposedClaim, ProposedSource
from tests.evidence import cases
from tests.evidence.cases import CASES, IS_DIAMOND, IS_ROUND, MAKER, Says
from tests.evidence.world import TODAY, submissions, title
from tests.small_shop import select
from warehouse import dbt
from warehouse.connections import append, rows

pytestmark = pytest.mark.slow

BANDS = [None, "low", "medium", "high", "declared", "owned"]


@pytest.fixture(scope="module")
def judged(world):
    """Each case's claims. A claim whose source was rejected carries the source's rule."""
    claims = {row["claim_id"]: row for row in select(world, "from gates.claims")}
    sources = {row["source_id"]: row for row in select(world, "from gates.sources")}
    for claim in claims.values():
        if claim["rule"] == "source_rejected":
            claim["source_rule"] = sources[claim["source_id"]]["rule"]
    ids = json.loads((world.root / "claim_ids.json").read_text())
    return {case: [claims[claim_id] for claim_id in claim_ids] for case, claim_ids in ids.items()}


def claims_of(workspace, case):
    with workspace.read() as connection:
        return verdicts.claims(connection, named_racket(connection, title(case))["racket_id"])


@pytest.mark.parametrize("case", CASES)
def test_each_case_is_decided_by_its_rule(judged, case):
    decided = [
        claim.get("source_rule") or " ".join(filter(None, [claim["rule"], claim["band"]]))
        for claim in judged[case]
    ]
    assert decided == [says.expect for says in CASES[case]]
    assert all(claim["reason"] for claim in judged[case])


def test_the_verdicts_that_the_manual_promises(judged):
    def verdict(case):
        return judged[case][-1]["verdict"]

    assert verdict("manoeuvrable with no weight or balance") == "insufficient"
    assert verdict("a plausible fact with no source") == "insufficient"
    assert verdict("two shops against two") == "conflicted"
    assert verdict("a comment") == "rejected"
    balance, trait = judged["manoeuvrable with a low balance"]
    assert (trait["verdict"], trait["anchor_claim_ids"]) == ("accepted", [balance["claim_id"]])
    assert "HTTP 403" in judged["a 403 page"][0]["reason"]
    hedged = [
        claim["quote"] for claims in judged.values() for claim in claims if claim["is_hedged"]
    ]
    assert hedged == ["It seems manoeuvrable."]


def test_one_racket_gets_the_verdicts_that_it_gets_among_all(world, judged):
    assert claims_of(world, "two shops against one") == judged["two shops against one"]


def test_no_opinion_of_a_model_raises_a_verdict_or_a_band(world_copy, judged):
    unswayed = {claim["claim_id"]: claim for claims in judged.values() for claim in claims}
    roles = [None, None, "maker", "tester", "reviewer", "shop", "other", "catalogue", "", "x"]
    lowered = set()

    # Each example sways all of the two hundred claims at once.
    @settings(max_examples=8, phases=[Phase.generate])
    @given(st.randoms(use_true_random=True))
    def check(chance):
        opinions = [
            {
                "id": number,
                "role": chance.choice(roles),
                "is_reprint": chance.choice([None, None, False, True]),
                "confidence": chance.choice([*BANDS, "certain"]),
            }
            for number in range(1, 1500)
        ]
        with world_copy.write() as connection:
            connection.execute(
                "create temp table opinions (id int, role text, is_reprint bool, confidence text)"
            )
            append(connection, "opinions", opinions)
            connection.execute(
                "update research.sources set opinion_role = role, opinion_is_reprint = is_reprint "
                "from opinions where id = source_id; "
                "update research.claims set opinion_confidence = confidence "
                "from opinions where id = claim_id"
            )
            swayed = rows(connection, "from gates.claims")
        assert len(swayed) == len(unswayed)
        for claim in swayed:
            before = unswayed[claim["claim_id"]]
            assert claim["verdict"] == before["verdict"] or (
                (before["verdict"], claim["verdict"]) == ("accepted", "insufficient")
            )
            assert BANDS.index(claim["band"]) <= BANDS.index(before["band"])
            if claim["band"] != before["band"]:
                lowered.add(claim["band"])

    check()
    assert lowered == {None, "low", "medium"}


def test_changing_the_registry_judges_stored_evidence_again_with_no_fetch(world_copy, cli, web):
    case = "an unknown publisher corroborates nothing"
    assert cli("evidence", "register", cases.BLOG, "shop", workspace=world_copy).status == 0
    assert [claim["band"] for claim in claims_of(world_copy, case)] == ["medium", "medium"]

    cli("evidence", "register", cases.BLOG, "shop", "--family", cases.SHOP, workspace=world_copy)
    assert [claim["rule"] for claim in claims_of(world_copy, case)] == ["one_family"] * 2
    assert web.requests == []


def test_a_price_that_was_true_expires_and_nothing_else_does(world_copy):
    dbt.run(world_copy, ["run", "--select", "stg_clock"], at=TODAY + timedelta(days=3))
    price, stock, name, *_ = claims_of(world_copy, "a quote in the owned source")
    assert (price["verdict"], price["rule"], price["is_lapsed"]) == ("rejected", "expired", True)
    assert (stock["rule"], name["verdict"]) == ("expired", "accepted")


def test_a_mended_page_replaces_its_old_word_until_the_submission_is_undone(world_copy):
    web = Web()
    for quote, claim in [(IS_ROUND, cases.ROUND), (IS_DIAMOND, cases.DIAMOND)]:
        wanted = list(submissions("spare 1", [Says(MAKER, quote, claim, "")], web))
        receipt = submit(world_copy, wanted, web.fetcher())
    assert [c["verdict"] for c in claims_of(world_copy, "spare 1")] == ["rejected", "accepted"]

    with world_copy.write() as connection:
        set_undone(connection, receipt.answer_id)
    assert [c["rule"] for c in claims_of(world_copy, "spare 1")] == ["maker_says", "withdrawn"]


def test_a_run_records_what_it_saw_once_and_cannot_cite_another_rackets_source(world_copy, judged):
    web = Web()
    [page] = submissions("spare 2", [Says(MAKER, IS_ROUND, cases.ROUND, "")], web)
    with world_copy.read() as connection:
        racket_id = named_racket(connection, title("spare 2"))["racket_id"]
    run = evidence.start_run(world_copy, racket_id)
    source = ProposedSource(page.url, [IS_ROUND], query="it's; --", opinion_role="maker")
    [own], again = (
        evidence.record_source(world_copy, run.run_id, web.fetcher(), source) for _ in "12"
    )
    assert (again, web.requests.count(page.url)) == ([own], 1)

    foreign = judged["the maker's own page"][0]["source_id"]
    claim = ("declared_specification", "shape", "round")
    proposed = [ProposedClaim(*claim, source_id, "medium") for source_id in (own, foreign, 10**30)]
    evidence.record_claims(world_copy, run.run_id, proposed)
    assert [(c["rule"], c["band"]) for c in claims_of(world_copy, "spare 2")] == [
        ("maker_says", "medium"),
        *[("unknown_source", None)] * 2,
    ]
    [seen] = select(
        world_copy,
        "from research.observations inner join research.texts using (text_hash) where url = ?",
        page.url,
    )
    assert (seen["query"], seen["title"]) == ("it's; --", title("spare 2"))
    assert (seen["final_url"], len(seen["body_hash"])) == (page.url, 64)
    assert seen["text"] == f"{title('spare 2')}\n{IS_ROUND}"
