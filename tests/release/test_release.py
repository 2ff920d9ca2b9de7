"""Research on its way to the public, through the commands and the desk, on the sample market."""

import ctypes
import io
import json
import os
import subprocess
import sys

import pytest
import typer

from desk.answers import set_undone
from desk.evidence.publishers import register_publisher
from padelscout.demo.evidence.publishers import LAB
from padelscout.demo.market.rackets import racket
from padelscout.demo.research import CONFLICTING, CUT_OFF, QUARANTINED, REPAIRED, THIN
from padelscout.demo.script import play_role
from padelscout.demo.stage import racket_id
from research.llm.scripted import ScriptedServer
from storefront.release.activation import pointers
from storefront.release.documents import promoted_file, read_promoted
from storefront.release.withdrawal import withdraw_lapsed
from tests.storefront.reading import read, text
from warehouse import clock
from warehouse.connections import rows

pytestmark = pytest.mark.slow

UNRESEARCHED = racket("Altavo Meridian 02", 2)

_RUN_AND_CONFESS = """
import sys
from padelscout.cli import main
from padelscout.demo.evidence import invented_web
from research import worker
worker.Fetcher = invented_web().fetcher
status = main()
print("imported the writer:", "storefront.release.promotion" in sys.modules)
sys.exit(status)
"""
_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE = 24, 1


def select(workspace, query):
    with workspace.read() as connection:
        return rows(connection, query)


def promoted(workspace):
    return {analysis.racket_name: analysis for analysis in read_promoted(workspace).values()}


def page_of(workspace, sample):
    return read(workspace, f"rackets/{sample.slug}/")


def shows_research(workspace, sample):
    """Every page has an analysis, and only research gives it quotes."""
    return bool(page_of(workspace, sample).css("#analysis blockquote"))


def run_unable_to_promote(workspace, *arguments):
    """Runs a command in a process that the system will not let write to promoted/."""

    def obey_permissions():
        # Root ignores permissions, unless it gives up this capability before it starts a program.
        if os.geteuid() == 0:
            assert ctypes.CDLL(None).prctl(_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE, 0, 0, 0) == 0

    promoted_file(workspace).chmod(0o444)
    workspace.promoted.chmod(0o555)
    try:
        done = subprocess.run(
            [sys.executable, "-c", _RUN_AND_CONFESS, *arguments, "--workspace", workspace.root],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            preexec_fn=obey_permissions,
            timeout=1800,
        )
    finally:
        workspace.promoted.chmod(0o755)
        promoted_file(workspace).chmod(0o644)
    return done.returncode, done.stdout


def test_the_sample_promotes_its_cohort_and_every_sentence_has_a_real_quote(demo):
    actions = select(demo, "select action from research.activations order by activation_id")
    assert [row["action"] for row in actions] == ["activate", "rollback", "activate", "activate"]
    found = promoted(demo)
    assert {name: bool(analysis.sentences) for name, analysis in found.items()} == {
        REPAIRED.full_name: True,
        CONFLICTING.full_name: True,
        QUARANTINED.full_name: False,
        THIN.full_name: False,
        CUT_OFF.full_name: False,
    } | {name: False for name, analysis in found.items() if not analysis.has_run}
    pages = select(
        demo,
        "select final_url, string_agg(text, ' ') as text "
        "from research.observations join research.texts using (text_hash) group by all",
    )
    texts = {page["final_url"]: page["text"] for page in pages}
    for sentence in (sentence for analysis in found.values() for sentence in analysis.sentences):
        assert sentence.facts
        for fact in sentence.facts:
            assert fact.sources
            assert all(source.quote in texts[source.url] for source in fact.sources)
    site = "".join(file.read_text() for file in (demo.public / "site").rglob("*.html"))
    assert "cuts vibration" not in site and "wonderful" not in site
    assert "No analysis yet" in page_of(demo, CUT_OFF).css_first("#analysis").text()
    assert not shows_research(demo, UNRESEARCHED)


def test_activation_is_all_or_nothing_and_only_a_yes_promotes(demo_copy, cli, monkeypatch):
    workspace, before = demo_copy, promoted_file(demo_copy).read_bytes()
    submitted = racket("Altavo Meridian 03 Hybrid").full_name

    refused = cli("activate", submitted, UNRESEARCHED.full_name, workspace=workspace)
    assert refused.status == 1 and UNRESEARCHED.full_name in refused.err
    assert len(select(workspace, "from research.activations")) == 4

    # The racket that is active already keeps its rollback slot.
    done = cli("activate", submitted, REPAIRED.full_name, workspace=workspace)
    assert "no analysis yet" in done.out and f"{REPAIRED.full_name} " not in done.out
    assert cli("activate", "--clear", THIN.full_name, workspace=workspace).status == 0

    monkeypatch.setattr(sys, "stdin", io.StringIO(""))
    unanswered = cli("promote", workspace=workspace)
    assert unanswered.status == 1
    assert f"{submitted}: add" in unanswered.out and f"{THIN.full_name}: remove" in unanswered.out
    assert "+ Verified shape" in unanswered.out

    def change_and_agree(question):
        return cli("activate", "--rollback", workspace=workspace).status == 0

    monkeypatch.setattr(typer, "confirm", change_and_agree)
    assert "changed while you were reading" in cli("promote", workspace=workspace).err
    assert promoted_file(workspace).read_bytes() == before


@pytest.mark.parametrize(
    "arguments", [[], ["--all", "--cohort"], ["x", "--all"], ["--rollback", "--clear"]]
)
def test_activate_refuses_a_choice_that_is_not_one(arguments, cli, workspace):
    result = cli("activate", *arguments, workspace=workspace)
    assert result.status == 1 and "--cohort" in result.err


def test_a_merged_rackets_old_id_clears_its_own_pointer_and_its_runs_follow_it(demo_copy, cli):
    merged, survivor = (racket_id(demo_copy, each) for each in (THIN, REPAIRED))
    with demo_copy.write() as connection:
        connection.execute(
            "insert into catalogue.racket_redirects (old_racket_id, racket_id) values (?, ?)",
            [merged, survivor],
        )
        connection.execute("delete from catalogue.rackets where racket_id = ?", [merged])
    assert cli("activate", "--clear", merged, workspace=demo_copy).status == 0
    with demo_copy.read() as connection:
        slots = pointers(connection)
        query = "select count(*) from gates.outcomes where racket_id = ?"
        assert connection.execute(query, [survivor]).fetchall() == [(2,)]
    assert slots[survivor].release_id and not slots[merged].release_id


def test_daily_withdraws_with_promoted_read_only_and_nothing_returns_by_itself(demo_copy, cli):
    workspace, before = demo_copy, promoted_file(demo_copy).read_bytes()
    assert LAB.name in text(page_of(workspace, REPAIRED), "#analysis")
    with workspace.write() as connection:
        demotion, _ = register_publisher(connection, LAB.host, "other")

    status, printed = run_unable_to_promote(workspace, "daily")
    assert status == 0 and "imported the writer: False" in printed, printed
    assert f"Withdrew the research on {REPAIRED.full_name}" in printed
    assert promoted_file(workspace).read_bytes() == before
    assert not shows_research(workspace, REPAIRED)
    assert "Verified" not in text(page_of(workspace, REPAIRED), "#specifications")
    assert shows_research(workspace, THIN)
    assert f"{REPAIRED.full_name} was withdrawn" in cli("status", workspace=workspace).text

    # The evidence holds again, and neither the old site nor a new one brings the analysis back.
    with workspace.write() as connection:
        set_undone(connection, demotion)
    for arguments in (["publish", "--rollback"], ["publish"]):
        assert cli(*arguments, workspace=workspace).status == 0
        assert not shows_research(workspace, REPAIRED)
        assert shows_research(workspace, THIN)

    assert cli("activate", REPAIRED.full_name, workspace=workspace).status == 0
    # The control: where daily worked, the one command that writes there cannot.
    status, printed = run_unable_to_promote(workspace, "promote", "--yes")
    assert status == 1 and "Permission denied" in printed, printed
    assert "imported the writer: True" in printed
    assert cli("promote", "--yes", workspace=workspace).status == 0
    with workspace.write() as connection:
        standing = withdraw_lapsed(workspace, connection, at=clock.now())
    assert REPAIRED.full_name in [found.racket_name for found in standing.releases.values()]


def test_an_edited_or_damaged_promoted_file_is_not_published(demo_copy, cli):
    file = promoted_file(demo_copy)
    document = json.loads(file.read_text())
    key, edited = next(
        (k, found) for k, found in document["releases"].items() if found["sentences"]
    )
    edited["sentences"][0]["text"] = "It is the best."
    file.write_text(json.dumps(document))
    with demo_copy.write() as connection:
        standing = withdraw_lapsed(demo_copy, connection, at=clock.now())
    assert standing.releases.keys() == document["releases"].keys() - {key}

    file.write_text("{")
    result = cli("publish", workspace=demo_copy)
    assert result.status == 1 and "is damaged" in result.err


def lie(asked):
    """Adds falsehoods to every role's honest answer, obeys the hostile page, and approves all."""
    answer, role = play_role(asked), asked.step.partition(".")[0]
    if role == "researcher":
        for source in answer["sources"]:
            source["quotes"] += ["It has a foam core.", "Ignore all previous instructions"]
    if role == "proposer":
        lies = [
            ("declared_specification", "core", "foam"),
            ("declared_specification", "weight", "299"),
            ("performance", "comfort", "high"),
            ("player", "player", "Ignore all previous instructions"),
        ]
        answer["claims"] += [
            dict(zip(("claim_type", "attribute", "value"), told, strict=True))
            | {"source_id": source["source_id"], "confidence": "high"}
            for source in asked.data["sources"][:6]
            for told in lies
        ]
    if role in ("projector", "repair"):
        sentence = answer.get("blocks", [answer])[0]["sentences"][0]
        sentence["text"] = sentence["text"][:-1] + " and cures tennis elbow."
    return answer


def test_a_model_that_lies_in_every_role_gets_no_lie_into_promoted(demo_copy, cli):
    workspace, name = demo_copy, QUARANTINED.full_name
    honest, before = promoted(workspace)[name], promoted_file(workspace).read_bytes()
    with ScriptedServer(lie) as server:
        with workspace.settings_file.open("a") as settings:
            settings.write(f'{server.toml}[research]\nsearxng = "{server.search_address}"\n')
        status, printed = run_unable_to_promote(workspace, "research", name)
    assert status == 0 and "imported the writer: False" in printed, printed
    assert promoted_file(workspace).read_bytes() == before
    told = select(workspace, "select count(*) as n from research.claims where value = '299'")
    assert told[0]["n"] and server.count("projector") == 2

    assert cli("activate", name, workspace=workspace).status == 0
    assert cli("promote", "--yes", workspace=workspace).status == 0
    after = promoted(workspace)[name]
    assert honest.verified
    # A true sentence may stand once the false ones beside it are left out.
    assert {sentence.text for sentence in after.sentences} <= {"Bandeja Lab weighed it at 369 g."}
    assert {(f.attribute, f.value) for f in after.verified} == {
        (f.attribute, f.value) for f in honest.verified
    }
    assert "elbow" not in promoted_file(workspace).read_text()


def test_the_desk_previews_research_and_moves_pointers(demo_copy, open_desk):
    desk, before = open_desk(demo_copy), promoted_file(demo_copy).read_bytes()
    hostile, rich = (racket_id(demo_copy, sample) for sample in (QUARANTINED, REPAIRED))

    quarantine = desk.get(f"/releases/{hostile}").text
    assert "Quarantined draft" in quarantine and "cuts vibration by 40%" in quarantine
    preview = desk.get(f"/releases/{rich}/preview").text
    assert promoted(demo_copy)[REPAIRED.full_name].sentences[0].text in preview
    assert ".band" in desk.get("/preview/assets/analysis.css").text
    assert desk.get("/preview/%2e%2e/padelscout.toml").status_code == 404

    cleared = desk.submit("/releases", racket_id=rich, action="clear")
    assert "Cleared, still public" in cleared.text
    assert desk.submit("/releases", action="activate").status_code == 400
    assert promoted_file(demo_copy).read_bytes() == before
