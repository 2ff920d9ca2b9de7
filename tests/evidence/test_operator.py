"""Eligibility and evidence, as the operator meets them in commands, at the desk and in the demo."""

import json
import runpy
from datetime import timedelta

import pytest

from tests.evidence import cases
from tests.evidence.cases import IS_ROUND, MAKER, Says
from tests.evidence.world import OTHER, submissions, title
from tests.small_shop import select
from warehouse import clock, dbt
from warehouse.alarms import stale_demand

pytestmark = pytest.mark.slow

HEADER = "racket,claim_type,attribute,value,url,quote\n"
SPARE = title("spare 3")


def score(workspace, racket):
    return select(workspace, "from eligibility.scores where racket_title = ?", racket)[0]


def demand_alarms(workspace, days_ahead=0):
    with workspace.read() as connection:
        now = clock.now() + timedelta(days=days_ahead)
        return [alarm.message for alarm in stale_demand(connection, now)]


def test_demand_priority_cohort_and_weights_steer_the_ranking(world_copy, cli, tmp_path):
    def run(*arguments):
        result = cli("eligibility", *arguments, workspace=world_copy)
        assert result.status == 0, result.text
        return result.out

    assert (score(world_copy, OTHER)["views"], demand_alarms(world_copy)) == (None, [])
    views = tmp_path / "views.csv"
    views.write_text("name,pageviews\n/,90\n/rackets/brontia-tormenta-2026/,200\n")
    assert "200 of the views are of 1 rackets' pages" in run("demand", views)
    assert score(world_copy, OTHER)["decision"] == "research"
    assert score(world_copy, SPARE)["rule"] == "no_demand"

    run("priority", "low", "--brand", "brontia")
    assert score(world_copy, OTHER)["rule"] == "below_threshold"
    run("weights", "threshold=40")
    run("cohort", SPARE.upper())
    ranking = json.loads(run("rank", "--decision", "research", "--format", "json"))
    assert [row["racket_title"] for row in ranking] == [SPARE, OTHER]
    assert "You picked it" in run("rank")

    assert demand_alarms(world_copy, 44) == []
    assert "ranked by page views from" in demand_alarms(world_copy, 46)[0]
    views.write_text("name,pageviews\n/another-site/,90\n")
    run("demand", views)
    assert score(world_copy, OTHER)["views"] is None
    assert "name no racket's page" in demand_alarms(world_copy)[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["eligibility", "cohort", "Brontia Tormenta"], f"The nearest are: {OTHER}"),
        (["eligibility", "priority", "high"], "Name a racket or a brand"),
        (["eligibility", "priority", "high", "--brand", "Brontya"], "Did you mean Brontia?"),
        (["eligibility", "weights", "threshold=nan"], "from 0 to 100"),
        (["eligibility", "weights", "treshold=5"], "is not a weight"),
        (["evidence", "register", "new.example", "maker"], "needs the brands"),
        (["evidence", "register", "myshopify.com", "shop"], "Anyone can have a site"),
        (["evidence", "register", "not a site", "shop"], "is not a site"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_saved(world, cli, arguments, message):
    answers = select(world, "from operator.answers")
    result = cli(*arguments, workspace=world)
    assert (result.status, select(world, "from operator.answers")) == (1, answers)
    assert message in result.err


def test_a_file_of_claims_is_fetched_and_judged_whole_or_not_at_all(world_copy, cli, web, tmp_path):
    [page] = submissions("spare 3", [Says(MAKER, IS_ROUND, cases.ROUND, "")], web)
    file = tmp_path / "claims.csv"
    claims = [
        f"{SPARE},declared_specification,shape,{value},{page.url},{IS_ROUND}\n"
        for value in ("round", "diamond")
    ]
    file.write_text(HEADER + claims[0] + "No such racket,performance,power,high,,\n")
    refused = cli("evidence", "submit", file, workspace=world_copy)
    assert (refused.status, web.requests) == (1, [])
    assert "Row 3: There is no racket" in refused.err

    file.write_text(HEADER + "".join(claims))
    judged = json.loads(
        cli("evidence", "submit", file, "--format", "json", workspace=world_copy).out
    )
    assert [claim["rule"] for claim in judged] == ["maker_says", "value_not_in_quote"]
    shown = cli("evidence", "show", SPARE, workspace=world_copy).out
    assert f"Gaps in the evidence for {SPARE}: independent performance evidence absent." in shown


def test_the_desk_takes_a_claim_and_registers_its_publisher_in_a_step(world_copy, open_desk, web):
    desk = open_desk(world_copy)
    quote = "A round shape <script>alert(1)</script>"
    body = "<p>A round shape &lt;script&gt;alert(1)&lt;/script&gt;</p>"
    [page] = submissions("spare 4", [Says("new.example", quote, cases.ROUND, "", body)], web)
    claim = {"claim": "declared_specification shape", "value": "round", "quote": quote}
    shown = desk.submit("/evidence/submit", racket=page.racket, url=page.url, **claim)
    assert "Recorded, and insufficient. The publisher is not in the registry." in shown.text
    assert "&lt;script&gt;alert" in shown.text
    assert "<script>alert" not in shown.text

    listed = desk.get("/evidence/publishers").text
    assert listed.index(f'value="{cases.BLOG}"') < listed.index('value="new.example"')
    desk.submit("/evidence/publishers", site="new.example", role="maker", brands="altavo")
    assert "The brand&#39;s own site says it." in desk.get(shown.url).text

    racket_id = shown.url.path.rpartition("/")[2]
    ranking = desk.submit("/eligibility/steer", racket=racket_id, act="pick").text
    assert "Rank 1, in your cohort" in ranking
    assert "threshold is 70" in desk.submit("/eligibility/weights", threshold="70").text
    assert desk.get("/evidence/rackets/none").status_code == 404


def test_the_demo_shows_every_verdict_and_decision(demo):
    verdicts = select(demo, "select distinct verdict from gates.claims")
    decisions = select(demo, "select distinct decision from eligibility.scores")
    assert {row["verdict"] for row in verdicts} == {
        *("accepted", "insufficient", "conflicted", "rejected", "waiting")
    }
    assert {row["decision"] for row in decisions} == {"research", "deferred", "refused"}
    hosts = select(demo, "select distinct host from gates.observed_pages where lane = 'web'")
    assert all(row["host"].endswith(".example") for row in hosts)


def test_the_notebook_runs_on_the_demo_and_leaves_it_unlocked(demo_copy, monkeypatch):
    monkeypatch.setenv("PADELSCOUT_WORKSPACE", str(demo_copy.root))
    app = runpy.run_path(str(dbt.PROJECT / "notebooks" / "evidence.py"))["app"]
    outputs, defined = app.run()
    [stored] = select(demo_copy, "select count(*) as claims from research.claims")
    assert defined["claims"].height == stored["claims"]
    assert defined["claims"]["quote"][0] in outputs[-1].text
    chart = defined["verdict_bars"](defined["claims"], "brand", "By brand")
    assert chart.data["count"].sum() == stored["claims"]
    # A connection left open for reading would refuse this one.
    with demo_copy.write(patience=0):
        pass
