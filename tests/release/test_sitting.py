"""From the drafts to the site in one sitting, and what must not go wrong on the way."""

import io
import runpy
import shlex
import sys
from datetime import timedelta

import pytest
from selectolax.lexbor import LexborHTMLParser

from padelscout.demo.evidence.publishers import LAB
from padelscout.demo.research import CONFLICTING, CUT_OFF, REPAIRED, THIN
from padelscout.demo.stage import racket_id
from storefront.release.activation import pointers
from storefront.release.documents import promoted_file
from tests.desk.test_browser import audit, press
from tests.release.test_release import page_of, promoted, select
from warehouse import clock, dbt

pytestmark = pytest.mark.slow

RICH = REPAIRED.full_name


@pytest.fixture
def run(demo_copy, cli):
    def run(*arguments):
        result = cli(*arguments, workspace=demo_copy)
        assert result.status == 0, result.text
        return result.text

    return run


def slots(workspace):
    with workspace.read() as connection:
        return pointers(connection)


def research_again(workspace, sample):
    """As if its last run had ended a day later: newer research, in the same words."""
    key = racket_id(workspace, sample)
    with workspace.write() as connection:
        connection.execute(
            "update research.run_ends set finished_at = finished_at + interval 1 day "
            "where run_id in (select run_id from research.runs where racket_id = ?)",
            [key],
        )


def quotes_the_lab(workspace):
    return any(LAB.name in node.text() for node in page_of(workspace, REPAIRED).css("#analysis"))


def audit_both_widths(page):
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 900})
        audit(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def html(response):
    return LexborHTMLParser(response.text)


def row_of(response, sample):
    return next(
        row
        for row in html(response).css("tbody tr")
        if row.css_first("a").text() == sample.full_name
    )


def test_going_back_does_not_bring_back_what_lapsed_and_was_replaced(demo_copy, run, cli):
    assert quotes_the_lab(demo_copy)
    run("evidence", "register", LAB.host, "other")
    run("activate", "--all")
    run("promote", "--yes", "--publish")
    assert "was withdrawn" not in cli("status", workspace=demo_copy).out
    # Not even once its evidence holds again.
    run("evidence", "register", LAB.host, "tester")
    run("publish", "--rollback")
    assert not quotes_the_lab(demo_copy)


def test_going_back_does_not_bring_back_what_the_operator_took_down(demo_copy, run):
    assert quotes_the_lab(demo_copy)
    run("activate", "--clear", RICH)
    run("promote", "--yes", "--publish")
    run("publish", "--rollback")
    assert not quotes_the_lab(demo_copy)


def test_going_back_leaves_out_what_has_lapsed_since_the_last_publish(demo_copy, run):
    run("publish")
    run("evidence", "register", LAB.host, "other")
    assert f"Withdrew the research on {RICH}" in run("publish", "--rollback")
    assert not quotes_the_lab(demo_copy)
    run("publish", "--rollback")
    assert not quotes_the_lab(demo_copy)


def test_a_withdrawal_is_an_alarm_though_newer_research_is_active(demo_copy, run, cli, open_desk):
    def alarm():
        lines = cli("status", workspace=demo_copy).out.splitlines()
        return "".join(line for line in lines if f"{RICH} was withdrawn" in line)

    run("evidence", "register", LAB.host, "other")
    run("activate", RICH)
    run("publish")
    assert LAB.name in alarm()
    desk = open_desk(demo_copy)
    assert f"{RICH} was withdrawn" in desk.get("/").text
    assert LAB.name in row_of(desk.get("/releases"), REPAIRED).text()
    run("promote", "--yes")
    assert not alarm()


def test_a_successor_that_lapses_leaves_the_sound_public_release(demo_copy, run, open_desk):
    run("evidence", "register", LAB.host, "other")
    run("activate", "--all")
    run("promote", "--yes")
    sound = promoted(demo_copy)[RICH]
    run("evidence", "register", LAB.host, "tester")
    run("activate", RICH)
    run("evidence", "register", LAB.host, "other")
    run("activate", "--clear", THIN.full_name)

    assert "The earlier research stays public" in open_desk(demo_copy).get("/releases/finish").text
    printed = run("promote", "--yes")
    assert f"{RICH} is held back" in printed and LAB.name in printed
    assert "This would remove research from 1 page." in printed
    assert promoted(demo_copy)[RICH] == sound and THIN.full_name not in promoted(demo_copy)


def test_a_claim_with_no_source_moves_no_public_date(demo_copy, run, tmp_path, monkeypatch):
    run("activate", "--all")
    run("promote", "--yes")
    before, later = promoted_file(demo_copy).read_bytes(), clock.now() + timedelta(days=2)
    monkeypatch.setattr(clock, "now", lambda: later)
    file = tmp_path / "claims.csv"
    file.write_text(f"racket,claim_type,attribute,value,url,quote\n{RICH},performance,spin,low,,\n")
    assert "No source" in run("evidence", "submit", file)
    assert "Nothing changed" in run("activate", "--all")
    assert "nothing to promote" in run("promote", "--yes")
    assert promoted_file(demo_copy).read_bytes() == before


def test_roll_back_changes_only_the_ticked_row_and_can_be_undone(demo_copy, open_desk, desk_page):
    research_again(demo_copy, CONFLICTING)
    before, mine = slots(demo_copy), racket_id(demo_copy, REPAIRED)
    page = desk_page(open_desk(demo_copy))
    page.goto("/releases")
    assert not page.locator(":checked").count()
    page.get_by_role("checkbox", name=RICH, exact=True).check()
    page.get_by_role("button", name="Roll back").click()
    assert f"Rolled back {RICH}." in page.get_by_role("status").inner_text()
    assert [key for key, now in slots(demo_copy).items() if now != before[key]] == [mine]
    press(page, "u")
    assert slots(demo_copy) == before


def test_a_second_tab_decides_nothing_that_it_did_not_show(demo_copy, run, open_desk):
    desk, key = open_desk(demo_copy), racket_id(demo_copy, REPAIRED)

    def seen(path):
        return [field.attributes["value"] for field in html(desk.get(path)).css("[name=seen]")]

    research_again(demo_copy, REPAIRED)
    tabs, before = [seen("/releases"), seen(f"/releases/{key}")], slots(demo_copy)
    run("evidence", "register", LAB.host, "other")
    for tab in tabs:
        for action in ("activate", "pass"):
            refused = desk.submit("/releases", racket_id=key, action=action, seen=tab)
            assert refused.status_code == 400 and f"{RICH} changed after" in refused.text
    assert slots(demo_copy) == before

    # Sent twice, a roll back would swap the two releases again, and so would its undo.
    form = {"racket_id": key, "action": "rollback", "seen": seen("/releases")}
    undo = html(desk.submit("/releases", **form)).css_first("[role=status] form").attributes
    assert desk.submit("/releases", **form).status_code == 400
    assert [desk.submit(undo["action"]).status_code for _ in range(2)] == [200, 400]
    assert slots(demo_copy) == before


def test_newer_research_is_not_called_promoted_and_a_pass_holds_until_its_words_change(
    demo_copy, run, open_desk
):
    desk, key = open_desk(demo_copy), racket_id(demo_copy, REPAIRED)

    def badges():
        return [badge.text() for badge in row_of(desk.get("/releases"), REPAIRED).css(".badge")]

    assert badges() == ["Promoted"]
    research_again(demo_copy, REPAIRED)
    assert badges() == ["Newer research"]
    desk.submit("/releases", racket_id=key, action="pass")
    research_again(demo_copy, REPAIRED)
    assert badges() == ["Passed over"]
    active = slots(demo_copy)[key]
    assert f"passed over them at the desk: {RICH}" in run("activate", "--all")
    assert slots(demo_copy)[key] == active
    run("evidence", "register", LAB.host, "other")
    assert badges() == ["Lapsed", "Newer research"]


def test_one_sitting_ends_in_one_command(demo_copy, run, cli, open_desk, desk_page, monkeypatch):
    with demo_copy.write() as connection:
        for table in ("releases", "pointers", "activations"):
            connection.execute(f"delete from research.{table}")
    promoted_file(demo_copy).unlink()
    run("publish")
    builds = select(demo_copy, "from raw.build_events")
    assert "under Releases at" in cli("status", workspace=demo_copy).out.splitlines()[-1]

    page = desk_page(open_desk(demo_copy))

    page.goto("/releases")
    audit_both_widths(page)
    press(page, "r")
    assert page.locator("h1").inner_text() == RICH
    assert LAB.name in page.frame_locator("iframe").locator("#analysis").inner_text()
    assert "I found it wonderful" in page.locator("main").inner_text()
    audit_both_widths(page)
    press(page, "a")
    press(page, "u")
    assert page.locator("h1").inner_text() == RICH
    assert not any(pointer.release_id for pointer in slots(demo_copy).values())
    press(page, "a")
    while not page.url.endswith("/releases/finish"):
        press(page, "p")
    assert "Promoting would add research to 1 page." in page.locator("main").inner_text()
    audit_both_widths(page)
    assert not promoted_file(demo_copy).exists()

    _, *arguments = shlex.split(page.locator("#command").inner_text())
    assert arguments == ["promote", "--publish", "--workspace", str(demo_copy.root)]
    monkeypatch.setattr(sys, "stdin", io.StringIO("y\n"))
    done = cli(*arguments)
    assert done.status == 0 and list(promoted(demo_copy)) == [RICH]
    assert quotes_the_lab(demo_copy)
    assert select(demo_copy, "from raw.build_events") == builds
    for sentence in promoted(demo_copy)[RICH].sentences:
        assert sentence.text in done.out
        assert all(source.quote in done.out for source in sentence.sources)
    page.reload()
    assert "Nothing would change" in page.locator("main").inner_text()


def test_only_a_preview_may_be_framed(demo, open_desk):
    desk, path = open_desk(demo), f"/releases/{racket_id(demo, REPAIRED)}"
    for address, framed_by in [(path, "'none'"), (f"{path}/preview", "'self'")]:
        policy = desk.get(address).headers["Content-Security-Policy"]
        assert policy.endswith(f"frame-ancestors {framed_by}")


def test_a_failed_run_shows_wherever_its_racket_is_weighed(demo, cli, open_desk):
    desk, key = open_desk(demo), racket_id(demo, CUT_OFF)
    [failed] = select(demo, "select reason from gates.outcomes where outcome = 'failed'")
    reason = failed["reason"].split("`")[0]
    for path in ("/eligibility?tab=failed", f"/evidence/rackets/{key}", f"/releases/{key}"):
        assert reason in html(desk.get(path)).css_first("main").text()
    assert len(html(desk.get("/eligibility?tab=failed")).css("tbody tr")) == 1
    assert reason in cli("eligibility", "rank", "--limit", 0, workspace=demo).err


def test_a_watch_lead_links_to_the_rackets_evidence(demo, open_desk):
    desk = open_desk(demo)
    links = [link.attributes["href"] for link in html(desk.get("/watch")).css(".digest .actions a")]
    assert any(link.startswith("/evidence/rackets/") for link in links)
    assert not any(link.startswith("/rackets/") for link in links)
    assert all(desk.get(link).status_code == 200 for link in links)


def test_a_testers_measurement_is_a_testers_word(demo_copy, run, open_desk):
    with demo_copy.write() as connection:
        connection.execute("delete from research.claims where claim_type = 'performance'")
        connection.execute("delete from research.claims where claim_type = 'rating'")
    tester = row_of(open_desk(demo_copy).get("/evidence"), REPAIRED).css("td")[1]
    assert tester.text(separator=" ").split()[:2] == ["present", "but"]
    assert "From a tester: present." in run("evidence", "show", RICH)


def test_the_notebook_lists_the_brands_that_lack_independent_evidence(demo, monkeypatch):
    monkeypatch.setenv("PADELSCOUT_WORKSPACE", str(demo.root))
    _, defined = runpy.run_path(str(dbt.PROJECT / "notebooks" / "evidence.py"))["app"].run()
    untested = select(
        demo,
        "select brand from catalogue.rackets except select brand from gates.claims "
        "join catalogue.rackets using (racket_id) "
        "where claim_type = 'performance' and verdict = 'accepted'",
    )
    assert untested and set(defined["lacking"]["brand"]) == {row["brand"] for row in untested}
    assert "Altavo" not in defined["lacking"]["brand"]


def test_the_finish_names_the_guides_that_the_command_would_promote(demo_copy, run, open_desk):
    (demo_copy.promoted / "guides.json").unlink()
    finish = html(open_desk(demo_copy).get("/releases/finish"))
    assert "Promoting would change 1 guide." in finish.css_first(".card").text()
    assert "promote --publish" in finish.css_first("#command").text()
    run("publish")
    run("promote", "--yes")
    finish = html(open_desk(demo_copy).get("/releases/finish"))
    assert finish.css_first("#command").text().startswith("padelscout publish")


def test_the_pages_around_a_sitting_pass_the_audit(demo, open_desk, desk_page):
    page, key = desk_page(open_desk(demo)), racket_id(demo, CUT_OFF)
    for path in ("/eligibility?tab=failed", "/evidence", f"/evidence/rackets/{key}"):
        page.goto(path)
        audit_both_widths(page)
