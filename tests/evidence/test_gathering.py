"""Evidence with no model: known pages, feeds as voices, and the question of whose page it is."""

import json
import re
from datetime import timedelta

import httpx
import pytest

from padelscout.demo.market.listings import steady_listing
from padelscout.demo.market.rackets import racket
from padelscout.demo.market.shops import COURT_CELLAR, GLOBO_ALTO
from padelscout.demo.stage import racket_id
from research import evidence
from research.evidence import ProposedSource
from storefront.release.documents import read_promoted
from tests.small_shop import select
from tests.storefront.reading import read
from warehouse import clock

pytestmark = pytest.mark.slow

SUMI = racket("Okari Sumi")


def gather(cli, workspace, *options):
    return cli("evidence", "gather", *options, workspace=workspace)


def add_settings(workspace, lines):
    with workspace.settings_file.open("a", encoding="utf-8") as file:
        file.write(f"\n[research]\n{lines}\n")


def test_the_demo_publishes_what_two_shops_verify_and_what_one_says(demo):
    gathered = [each for each in read_promoted(demo).values() if not each.has_run and each.verified]
    slug = gathered[-1].racket_name.lower().replace(" ", "-")
    cells = [cell.text() for cell in read(demo, f"rackets/{slug}/").css(".specifications > div")]
    [frame], [feel] = ([cell for cell in cells if name in cell] for name in ("Frame", "Feel"))
    assert "Verified" in frame and "Court Cellar" in frame and "Globo Alto" in frame
    assert "Globo Alto says" in feel and "Verified" not in feel


def test_a_shops_feed_and_its_page_are_one_voice(demo):
    claims = select(
        demo,
        "select lane, rule from gates.claims where racket_id = ? and attribute = 'balance'",
        racket_id(demo, racket("Zefira Cierzo Pro")),
    )
    assert claims == [{"lane": "feed", "rule": "one_family"}]
    families = select(
        demo, "select distinct lane, family from gates.claims where publisher = 'Globo Alto'"
    )
    assert {row["lane"] for row in families} == {"feed", "web"}
    assert len({row["family"] for row in families}) == 1


def test_it_goes_on_where_it_stopped_and_reads_a_page_again_only_when_old(
    demo_copy, cli, web, monkeypatch
):
    def pages():
        return [url for url in web.requests if not url.endswith("robots.txt")]

    assert "Took 2 rackets" in gather(cli, demo_copy, "--limit", 2).out
    assert "Took 2 rackets" in gather(cli, demo_copy, "--limit", 2).out
    first = pages()
    assert len(first) == len(set(first)) > 4
    earlier = select(demo_copy, "select url from research.observations where kind = 'page'")
    assert sum(row["url"] in first for row in earlier) == len(first)

    later = clock.now() + timedelta(days=91)
    monkeypatch.setattr(clock, "now", lambda: later)
    web.requests.clear()
    gather(cli, demo_copy, "--limit", 2)
    assert pages() and set(pages()) <= {row["url"] for row in earlier}


def test_a_host_is_asked_no_more_than_its_share_and_a_dead_web_is_a_failure(demo_copy, cli, web):
    add_settings(demo_copy, "gather_pages_per_host = 1")
    urls = select(demo_copy, "select url from eligibility.known_pages")
    web.pages = {row["url"]: httpx.Response(503) for row in urls}
    result = gather(cli, demo_copy, "--limit", 3)
    hosts = [url.split("/")[2] for url in web.requests if not url.endswith("robots.txt")]
    assert len(hosts) == len(set(hosts)) > 1
    assert result.status == 1
    assert "No page could be reached" in result.err and "Still to read" in result.out


def test_each_rung_ties_a_page_that_gives_no_year(demo_copy, web):
    data = json.dumps({"@type": "Product", "name": "Okari Sumi", "gtin13": SUMI.barcode})
    page = "<title>Okari Sumi</title><h1>Okari Sumi</h1><p>It has a round shape.</p>"
    last_year = steady_listing(GLOBO_ALTO, racket("Okari Sumi", 1)).url
    cases = {
        steady_listing(COURT_CELLAR, SUMI).url + "?utm_source=x": (page, "address", "yes"),
        "https://a.example/code": (
            f'{page}<script type="application/ld+json">{data}</script><p>In stock.</p>',
            *("code", "yes"),
        ),
        "https://a.example/heading": (page.replace("Sumi", f"Sumi {SUMI.year}"), "heading", "yes"),
        "https://a.example/none": (page, None, "unsettled"),
        last_year: (page, "address", "no"),
    }
    web.pages = {url: served for url, (served, *_) in cases.items()}
    run = evidence.start_run(demo_copy, racket_id(demo_copy, SUMI))
    for url in cases:
        source = ProposedSource(url, ["It has a round shape."])
        evidence.record_source(demo_copy, run.run_id, web.fetcher(), source)
    found = select(
        demo_copy,
        "select url, rung, is_subject from gates.observed_pages where run_id = ? and lane = 'web'",
        run.run_id,
    )
    assert {row["url"]: (row["rung"], row["is_subject"]) for row in found} == {
        url: tuple(tied) for url, (_, *tied) in cases.items()
    }


def test_one_answer_releases_a_pages_claims_with_no_fetch_and_can_be_undone(
    demo_copy, open_desk, web
):
    def verdicts():
        query = "select verdict from gates.claims where racket_id = ? and family like 'bandeja%'"
        return {row["verdict"] for row in select(demo_copy, query, sumi)}

    desk, sumi = open_desk(demo_copy), racket_id(demo_copy, SUMI)
    [question] = select(demo_copy, "from gates.page_questions")
    assert {each["racket_title"] for each in question["candidates"]} >= {
        *(SUMI.full_name, racket("Okari Sumi", 1).full_name)
    }
    assert f"{question['claim_count']} claims waiting" in desk.get("/evidence/pages").text
    assert verdicts() == {"waiting"}

    page = {name: question[name] for name in ("url", "title")}
    answered = desk.submit("/evidence/pages", racket_id=sumi, **page)
    assert "No page is in doubt" in answered.text
    assert (verdicts(), web.requests) == ({"accepted"}, [])

    desk.submit(re.search(r'action="(/history/\d+/undo)"', answered.text)[1])
    assert verdicts() == {"waiting"}


def test_a_verdict_is_behind_no_more_than_four_chained_views(demo):
    found = select(
        demo, "select schema_name, view_name, sql from duckdb_views() where not internal"
    )
    views = {f"{row['schema_name']}.{row['view_name']}": row["sql"] for row in found}

    def depth(name):
        body = views[name].partition(" AS ")[2].replace('"', "")
        used = [other for other in views if re.search(rf"{re.escape(other)}\b", body)]
        return 1 + max(map(depth, used), default=0)

    assert 1 < depth("gates.claims") <= 4
