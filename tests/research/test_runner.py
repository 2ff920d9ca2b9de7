"""`padelscout research` on the sample market, with every request counted on the wire."""

import json
import shutil
import subprocess
import sys
import threading
from collections import Counter
from contextlib import contextmanager
from datetime import timedelta

import httpx
import pytest

from desk.evidence.choices import pick_cohort, set_priority, set_weights
from desk.evidence.publishers import register_publisher
from padelscout.demo import research as sample
from padelscout.demo.evidence import findings, invented_web
from padelscout.demo.evidence.publishers import CLUB, LAB, SHOP
from padelscout.demo.market.cases import CASES
from padelscout.demo.market.listings import steady_listing
from padelscout.demo.market.rackets import racket
from padelscout.demo.market.shops import COURT_CELLAR, GLOBO_ALTO
from padelscout.demo.script import play_role
from padelscout.demo.stage import racket_id
from research import worker
from research.llm.scripted import MODEL_NAME, Refusal, ScriptedServer, Status, Trickle
from research.planning import ceilings, worst_cost_per_racket
from warehouse import clock
from warehouse.connections import rows
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow

HALCYON, SPARE = racket("Corvane Halcyon"), racket("Lumera Candela")
NAME = HALCYON.full_name


@pytest.fixture
def market(demo, tmp_path):
    """The sample's warehouse, with Corvane Halcyon alone in the queue."""
    workspace = Workspace(tmp_path)
    shutil.copy(demo.database, workspace.database)
    shutil.copy(demo.settings_file, workspace.settings_file)
    workspace.promoted.mkdir()
    researched = [each.full_name for each in sample.COHORT]
    with workspace.write() as connection:
        set_weights(connection, {"threshold": "100"})
        set_priority(connection, "low", rackets=researched)
        pick_cohort(connection, researched, is_picked=False)
        pick_cohort(connection, [NAME])
    return workspace


@pytest.fixture
def web(monkeypatch):
    web = invented_web()
    monkeypatch.setattr(worker, "Fetcher", web.fetcher)
    return web


@contextmanager
def serving(workspace, script, research=""):
    before = workspace.settings_file.read_text()
    with ScriptedServer(script) as server:
        section = f'[research]\nsearxng = "{server.search_address}"\n{research}\n'
        workspace.settings_file.write_text(before + server.toml + section)
        yield server
    workspace.settings_file.write_text(before)


def select(workspace, query, *parameters):
    with workspace.read() as connection:
        return rows(connection, query, parameters)


def last_run(workspace):
    return select(workspace, "from gates.outcomes order by run_id")[-1]


def steps(server):
    return [asked.step for asked in server.requests if asked.role != "search"]


def page(name, *lines):
    return f"<title>{name}</title>" + "".join(f"<p>{line}</p>" for line in lines)


def source(url, *quotes):
    return {"url": url, "quotes": quotes, "is_reprint": False, "is_second_hand": False}


def researched(*sources):
    return {"sources": sources, "unsure": [], "missing": []}


def claim(source_id, claim_type, attribute, value):
    fields = ("source_id", "claim_type", "attribute", "value", "confidence")
    return dict(zip(fields, (source_id, claim_type, attribute, value, "high"), strict=True))


def judged(asked, is_supported):
    verdict = {"reason": "Scripted.", "is_supported": is_supported}
    return {"judgements": [verdict | {"number": s["number"]} for s in asked.data["sentences"]]}


def draft_of(workspace, run):
    query = "select sentences from gates.drafts where run_id = ? and verdict = 'passed'"
    [draft] = select(workspace, query, run["run_id"])
    return [(sentence["section"], sentence["text"]) for sentence in draft["sentences"]]


def refusing(asked, is_misread):
    answer = play_role(asked)
    for claim, verdict in zip(asked.data["claims"], answer["claims"], strict=True):
        verdict["is_supported"] = not is_misread(claim)
    return answer


def test_the_sample_shows_every_outcome_and_what_each_run_asked(demo):
    found = select(
        demo,
        """
        select racket_title, outcome, outcomes.failure_class,
            string_agg(step, ' ' order by calls.started_at) as steps
        from gates.outcomes join staging.stg_model_calls as calls using (run_id)
        where role != 'search' and model = ?
        group by all
        """,
        MODEL_NAME,
    )
    first = "researcher.1 proposer.1"
    assert {row.pop("racket_title"): tuple(row.values()) for row in found} == {
        sample.REPAIRED.full_name: ("accepted", None, f"{first} projector repair.1 evaluator.1"),
        sample.CONFLICTING.full_name: ("accepted", None, f"{first} projector evaluator.1"),
        sample.QUARANTINED.full_name: ("limited_evidence", None, f"{first} projector repair.1"),
        sample.THIN.full_name: ("limited_evidence", None, first),
        sample.CUT_OFF.full_name: ("failed", "cut_off", "researcher.1"),
    }
    assert demo.settings().models.address is None


def test_the_projector_sees_only_witnessed_statements_and_the_evaluator_sees_the_quotes(demo):
    sent = select(demo, "from research.model_requests where role = 'projector'")
    quotes = [finding.quote for each in sample.COHORT for finding in findings(each)]
    assert len(sent) >= 3
    assert [quote for quote in quotes for request in sent if quote in request["input"]] == []
    assert not any("https://" in one["input"] or " shape." in one["input"] for one in sent)

    asked = select(demo, "from research.model_requests where role = 'evaluator'")
    [shown] = [
        data["claims"]
        for one in asked
        if (data := json.loads(one["input"]))["racket"] == sample.REPAIRED.full_name
    ]
    [score] = [claim for claim in shown if claim["quote"] == "Nota final: 8,5/10"]
    assert (score["publisher"], score["language"]) == (CLUB.name, "es")
    assert score["claim"].endswith("an overall score of 8.5/10.")


def test_no_run_goes_past_its_bounds_or_its_worst_case(market, web, cli):
    """Every question fails once, both gaps stay open, and every check finds a fault."""
    sites = [f"https://{site.host}/halcyon" for site in (SHOP, LAB)]
    web.pages[sites[0]] = page(NAME, "Forma: redonda")
    web.pages[sites[1]] = page(NAME, "Overall: 8/10")
    seen = Counter()

    def stubborn(asked):
        seen[question := asked.step or asked.data["query"]] += 1
        if seen[question] == 1:
            return Status(429, headers={"Retry-After": "0"}) if not asked.step else "Not JSON."
        if asked.role == "search":
            return [sites["site:" in question]]
        if asked.role == "researcher":
            only = asked.data["pages"][-1]
            return researched(source(only["url"], only["text"].splitlines()[-1]))
        if asked.role == "proposer":
            source_id = asked.data["sources"][0]["source_id"]
            said = [("declared_specification", "shape", "round"), ("rating", "overall", "8/10")]
            return {"claims": [claim(source_id, *each) for each in said]}
        if asked.step == "projector":
            ids = [asked.data["claims"][0]["claim_id"]]
            sentences = [{"claim_ids": ids, "text": f"{LAB.name} gave it 9/10 overall."}]
            return {"blocks": [{"section": "glance", "sentences": sentences}]}
        return judged(asked, False) if asked.role == "evaluator" else play_role(asked)

    with serving(market, stubborn) as server:
        settings = market.settings()
        assert cli("research", workspace=market).status == 0
    assert steps(server)[::2] == [
        *("researcher.1", "proposer.1", "researcher.2", "proposer.2", "projector"),
        *("repair.1", "evaluator.1", "repair.2", "evaluator.2"),
    ]
    assert Counter(asked.role for asked in server.requests) == {
        ceiling.role: ceiling.requests for ceiling in ceilings(settings)
    }
    second = next(asked for asked in server.requests if asked.step == "researcher.2")
    assert "official_evidence_absent" in second.data["gaps"]
    run = last_run(market)
    assert (run["outcome"], run["calls"], run["failed_calls"]) == ("limited_evidence", 26, 13)
    assert "quarantined" in run["reason"]
    assert 0 < run["known_cost"] < worst_cost_per_racket(settings)


WORKER = """
import sys
from padelscout.cli import main
from padelscout.demo.evidence import invented_web
from research import worker
worker.Fetcher = invented_web().fetcher
main(["research", "--workspace", sys.argv[1]])
"""


def test_one_worker_at_a_time_and_a_killed_run_resumes_without_paying_again(market, web, cli):
    is_projecting = threading.Event()

    def stall_once(asked):
        if asked.step == "projector" and not is_projecting.is_set():
            is_projecting.set()
            return Trickle()
        return play_role(asked)

    with serving(market, stall_once, "pages_per_pass = 3") as server:
        first = subprocess.Popen([sys.executable, "-c", WORKER, market.root])
        try:
            assert is_projecting.wait(400)
            second = cli("research", workspace=market)
        finally:
            first.kill()
            first.wait()
        assert (second.status, "Another `research` is running" in second.err) == (1, True)
        assert f"Resuming {NAME}" in cli("research", workspace=market).out
        assert "No racket is due" in cli("research", workspace=market).out
    assert steps(server) == ["researcher.1", "proposer.1", "projector", "projector", "evaluator.1"]
    assert (server.count("search"), web.requests) == (2, [])
    run = last_run(market)
    assert (run["outcome"], run["calls_of_unknown_cost"]) == ("accepted", 1)
    acted_on = select(market, "from research.verdicts where run_id = ?", run["run_id"])
    keys = {(row["step"], row["subject"], row["subject_id"], row["rule"]) for row in acted_on}
    assert len(keys) == len(acted_on)
    assert {row["subject"] for row in acted_on} == {
        *("source", "claim", "coverage", "draft", "sentence")
    }
    assert f"evaluator={MODEL_NAME}" in acted_on[-1]["models"]


def test_a_run_replays_with_no_server_and_shows_what_the_registry_changed(market, cli):
    run_id = select(
        market, "from gates.outcomes where racket_title = ?", sample.CONFLICTING.full_name
    )[0]["run_id"]
    counts = "select table_name, estimated_size from duckdb_tables() where schema_name = 'research'"
    before = select(market, counts)
    same = cli("research", "--replay", run_id, workspace=market)
    assert "Now:  accepted" in same.out
    assert "verdicts differs" in same.out
    assert select(market, counts) == before

    with market.write() as connection:
        register_publisher(connection, LAB.host, "other")
    changed = cli("research", "--replay", run_id, workspace=market)
    assert "role_not_granted" in changed.out
    assert "Now:  accepted" not in changed.out
    assert "no finished research run 999" in cli("research", "--replay", 999, workspace=market).err


def test_a_failed_run_is_tried_on_three_days_and_then_waits(market, web, cli, monkeypatch):
    start, ran = clock.now(), []

    def refuse(asked):
        return play_role(asked) if asked.role == "search" else Refusal()

    with serving(market, refuse) as server:
        for day in (0, 0, 1, 2, 3):
            monkeypatch.setattr(clock, "now", lambda day=day: start + timedelta(days=day))
            ran.append((cli("research", workspace=market).status, server.count("researcher")))
        assert ran == [(1, 1), (0, 1), (1, 2), (1, 3), (0, 3)]
        assert f"Research on {NAME} failed 3 times" in cli("status", workspace=market).out
        assert "failed (refusal)" in cli("research", "--retry", workspace=market).out
    assert server.count("researcher") == 4


def test_an_outage_stops_the_queue_after_one_racket(market, web, cli):
    with serving(market, lambda asked: Status(503)) as server:
        result = cli("research", NAME, SPARE.full_name, workspace=market)
    assert (result.status, server.count(), last_run(market)["failure_class"]) == (1, 2, "outage")
    assert "Left in the queue: 1" in result.out
    [search] = select(market, "from research.observations where cause = 'search'")
    assert search["status"] == "unreadable"


def test_a_web_that_cannot_be_reached_is_not_limited_evidence(market, web, cli):
    web.pages = dict.fromkeys(web.pages, httpx.Response(503))
    with serving(market, play_role) as server:
        assert cli("research", workspace=market).status == 1
    # The shops' pages come from the record, and verify specifications. Nothing is written of them.
    assert (last_run(market)["failure_class"], steps(server)) == ("unreachable", ["researcher.1"])


def test_a_silent_evaluator_passes_nothing(market, web, cli):
    def silent(asked):
        return {"judgements": []} if asked.role == "evaluator" else play_role(asked)

    with serving(market, silent, "pages_per_pass = 3"):
        assert cli("research", workspace=market).status == 1
    assert last_run(market)["failure_class"] == "invalid_reply"


def test_a_draft_that_invents_twice_is_quarantined_with_no_repair_and_no_evaluator(
    market, web, cli
):
    def boast(asked):
        answer = play_role(asked)
        for block in answer["blocks"][:2] if asked.role == "projector" else []:
            block["sentences"][0]["text"] = "I love it."
        return answer

    with serving(market, boast, "pages_per_pass = 3") as server:
        assert "The draft is quarantined" in cli("research", workspace=market).out
    assert steps(server) == ["researcher.1", "proposer.1", "projector"]


def test_faulty_blocks_cost_one_repair_and_no_fact(market, web, cli):
    def gush(asked):
        answer = play_role(asked)
        for block in answer["blocks"] if asked.step == "projector" else []:
            if block["section"] in ("glance", "suitability", "construction"):
                block["sentences"][0]["text"] = "It is splendid."
        return answer

    with serving(market, gush, "pages_per_pass = 6") as server:
        cli("research", workspace=market)
    assert steps(server)[-3:] == ["projector", "repair.1", "evaluator.1"]
    assert server.requests[-2].data["section"] == "glance"
    draft = draft_of(market, last_run(market))
    assert {section for section, _ in draft} >= {"glance", "strengths", "construction"}
    plain = f"One reviewer, {LAB.name}, measured the {NAME} and found that it weighs"
    assert any(text.startswith(plain) for _, text in draft)
    assert not any("splendid" in text for _, text in draft)


def test_a_refused_claim_leaves_the_draft_and_the_rest_stands(market, web, cli):
    def doubt(asked):
        if asked.role != "evaluator":
            return play_role(asked)
        answer = refusing(asked, lambda claim: "control" in claim["claim"])
        answer["claims"].append({"claim_id": 1, "reason": "Not asked.", "is_supported": False})
        return answer

    with serving(market, doubt, "pages_per_pass = 6") as server:
        cli("research", workspace=market)
    run = last_run(market)
    assert steps(server)[-4:] == ["projector", "evaluator.1", "repair.2", "evaluator.2"]
    assert run["outcome"] == "accepted"
    draft = draft_of(market, run)
    assert not any("control" in text for _, text in draft)
    assert any(section == "glance" and "manoeuvrable" in text for section, text in draft)
    refused = select(market, "from gates.claims semi join research.claim_refusals using (claim_id)")
    assert {(row["racket_id"], row["verdict"], row["rule"]) for row in refused} == {
        (run["racket_id"], "rejected", "evaluator_refused")
    }
    assert {row["claim_type"] for row in refused} >= {"performance", "rating"}
    replayed = cli("research", "--replay", run["run_id"], workspace=market).out
    assert "Now:  accepted" in replayed and "verdicts differs" in replayed


def test_an_evaluator_that_refuses_every_claim_leaves_limited_evidence(market, web, cli):
    def doubt(asked):
        return refusing(asked, bool) if asked.role == "evaluator" else play_role(asked)

    with serving(market, doubt, "pages_per_pass = 3") as server:
        assert "The evaluator refused claims" in cli("research", workspace=market).out
    assert (last_run(market)["outcome"], steps(server)[-1]) == ("limited_evidence", "evaluator.1")


def test_known_pages_are_read_first_then_the_registry_and_no_host_fills_the_pass(market, web, cli):
    lead, blog = "https://news.example/lead", "https://blog.example/post"
    maker, lab = "https://corvane.example/a", [f"https://{LAB.host}/{n}" for n in range(3)]
    web.pages |= dict.fromkeys([lead, blog, maker, *lab], page(NAME, "It has a round shape."))
    found = f"'{racket_id(market, HALCYON)}', '{lead}', timestamp '2020-01-01'"
    with market.write() as connection:
        connection.execute(
            f"create or replace view watch.leads (racket_id, url, found_at) as values ({found})"
        )

    def refuse(asked):
        return [blog, *lab, maker] if asked.role == "search" else Refusal()

    with serving(market, refuse, "pages_per_pass = 6") as server:
        cli("research", workspace=market)
    shown = [page["url"] for page in server.requests[-1].data["pages"]]
    offers = [steady_listing(shop, HALCYON).url for shop in (COURT_CELLAR, GLOBO_ALTO)]
    assert shown == [lead, *offers, maker, *lab[:2]]
    assert not set(offers) & set(web.requests)


def test_nothing_is_searched_for_or_proposed_when_known_pages_leave_no_gap(market, web, cli):
    urls = [f"https://{host}/{HALCYON.slug}" for host in ("corvane.example", LAB.host)]
    found = ", ".join(
        f"('{racket_id(market, HALCYON)}', '{url}', date '2020-01-01')" for url in urls
    )
    with market.write() as connection:
        connection.execute(
            f"create or replace view watch.leads (racket_id, url, found_at) as values {found}"
        )
    with serving(market, play_role) as server:
        assert cli("research", workspace=market).status == 0
    assert [asked.step for asked in server.requests] == ["projector", "evaluator.1"]
    assert last_run(market)["outcome"] == "accepted"


def test_a_racket_that_changes_during_its_run_fails_it(market, web, cli):
    halcyon = racket_id(market, HALCYON)

    def meddle(asked):
        if asked.role == "search":
            return play_role(asked)
        with market.write() as connection:
            connection.execute(
                "update catalogue.rackets set is_ambiguous = true where racket_id = ?", [halcyon]
            )
        return Refusal()

    with serving(market, meddle):
        cli("research", workspace=market)
    assert last_run(market)["failure_class"] == "identity_changed"


def test_nothing_is_sent_without_a_model_a_key_or_a_budget(market, web, cli, monkeypatch):
    assert "set model and address under [models]" in cli("research", workspace=market).err
    unpriced = cli("research", "--dry-run", workspace=market)
    assert (unpriced.status, NAME in unpriced.out, "is unknown" in unpriced.out) == (0, True, True)
    monkeypatch.delenv("SAMPLE_KEY", raising=False)
    with serving(market, play_role, "max_cost = 0.10") as server:
        # 18 requests, each of about 65,000 tokens written to a cache at 0.3125, and 6,000 out.
        dry_run = cli("research", "--dry-run", workspace=market).out
        assert float(dry_run.split("At worst ")[1].split()[0]) == pytest.approx(0.58, abs=0.01)
        assert "pass max_cost" in cli("research", workspace=market).err
        ambiguous = racket_id(market, CASES["ambiguous"])
        assert "is ambiguous" in cli("research", ambiguous, workspace=market).err
        assert "There is no racket" in cli("research", "Corvane Halcon", workspace=market).err
        with market.settings_file.open("a") as file:
            file.write('[models.evaluator]\nkey_env = "SAMPLE_KEY"\n')
        assert "SAMPLE_KEY" in cli("research", workspace=market).err
    assert (server.count(), web.requests) == (0, [])
