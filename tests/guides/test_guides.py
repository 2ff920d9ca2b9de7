"""From the desk's button to the buyer's page, on the demo."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from padelscout.demo._topics import QUERIES
from storefront._guides.listing import read_guides
from storefront._guides.naming import paths
from storefront._guides.promoted import guides_file
from storefront.catalogue import Specification, read_catalogue
from storefront.pages import Pages, with_analyses
from tests.desk.test_browser import audit as audit_desk
from tests.storefront.browsing import audit, browse, serve
from tests.storefront.reading import euros, read, text
from warehouse import connections
from warehouse.connections import rows
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow


def select(workspace, query, *values):
    with workspace.read() as connection:
        return rows(connection, query, list(values))


def angle(workspace, rank):
    """Its filter, and its guide's path."""
    [found] = select(workspace, "select filter from topics.opportunities where rank = ?", rank)
    return found["filter"], paths([found["filter"]])[found["filter"]]


def listed(page):
    links = page.css(".entry h3 a, .named a")
    return [link.attributes["href"].split("/")[-2] for link in links]


def leads_to(workspace, path):
    refresh = read(workspace, path).css_first("[http-equiv=refresh]")
    return refresh and refresh.attributes["content"].partition("url=")[2].lstrip("./")


def spanish_address(workspace, path):
    twin = read(workspace, path).css_first("link[hreflang=es]").attributes["href"]
    return twin.removeprefix(workspace.settings().site.url)


def choose_unasked(workspace, *filters):
    """Choices such as an earlier file of queries would have left."""
    with workspace.write() as connection:
        connection.execute(
            "insert into operator.guide_choices "
            "select 100 + number, 0, filter, true from unnest(?) with ordinality t(filter, number)",
            [list(filters)],
        )


def test_the_demo_goes_from_queries_to_a_guide_in_three_voices(demo):
    asked, path = angle(demo, 1)
    page = read(demo, path)
    fitting = select(
        demo,
        "select split_part(path, '/', 2) as slug, best.price from public.rackets "
        "join catalogue.best_prices as best using (racket_id) "
        "where racket_id in (select unnest(racket_ids) from guides.choices where filter = ?)",
        asked,
    )
    prices = {row["slug"]: row["price"] for row in fitting}
    assert sorted(listed(page)) == sorted(prices)
    assert euros(text(page, ".entry .amount, .named b")) == [prices[s] for s in listed(page)]
    assert text(page, "#answer").startswith(f"{len(prices)} of the ")
    assert euros(text(page, "#answer")) == [min(prices.values())]
    blocks = page.css("[data-voice]")
    assert {b.attributes["data-voice"] for b in blocks} == {"measured", "general", "witnessed"}
    assert all(block.css_first("small").text() for block in blocks)
    assert page.css_first(".entry").css_first("[data-voice=witnessed] blockquote").text()
    for entry, slug in zip(page.css(".entry"), listed(page), strict=False):
        own = text(read(demo, f"rackets/{slug}"), "#analysis")
        assert all(text(line, ".said") in own for line in entry.css("details"))
    last = page.css("[data-voice=measured] details")[-1]
    assert text(last, ".evidence") in own

    twin, sitemap = spanish_address(demo, path), (demo.public / "site/sitemap.xml").read_text()
    assert twin.startswith("es/guias/palas-")
    assert listed(read(demo, twin)) == listed(page)
    assert all(f"{address}</loc>" in sitemap for address in (path, twin, "guides/", "es/guias/"))
    assert read(demo, "es").css_first("footer a[href$='guias/']").text() == "Guías"


def test_no_query_and_no_result_page_reaches_the_site(demo):
    seen = select(demo, "select url, title from research.topic_pages where title is not null")
    foreign = [query for query, *_ in QUERIES] + [each for page in seen for each in page.values()]
    _, path = angle(demo, 1)
    for address in (path, spanish_address(demo, path), "guides", "es/guias"):
        assert [each for each in foreign if each in read(demo, address).html] == []


def test_a_guide_is_chosen_promoted_dropped_and_stays_down(demo_copy, cli, open_desk):
    workspace, desk = demo_copy, open_desk(demo_copy)
    (first, first_path), (second, second_path) = angle(workspace, 1), angle(workspace, 2)
    first_twin, site = spanish_address(workspace, first_path), workspace.public / "site"
    preview = LexborHTMLParser(desk.get("/guides/preview", params={"filter": second}).text)

    assert "promote --publish" in desk.submit("/guides", choose=second).text
    assert "chosen that guide already" in desk.submit("/guides", choose=second).text
    assert "Dropped the guide" in desk.submit("/guides", drop=first).text
    assert "dropped that guide already" in desk.submit("/guides", drop=first).text
    assert len(select(workspace, "from operator.guide_choices")) == 3
    assert "Chose the guide" in desk.get("/history").text

    # The choices outlive the queries, and change nothing until they are promoted.
    (workspace.root / "new.csv").write_text("Top queries,Clicks,Impressions\npadel shoes,1,50\n")
    loaded = cli(
        "research", "topics", workspace.root / "new.csv", "--limit", 0, workspace=workspace
    )
    assert loaded.status == 0, loaded.text
    assert cli("publish", workspace=workspace).status == 0
    assert listed(read(workspace, first_path))
    assert not (site / second_path).exists()

    said = cli("promote", "--yes", "--publish", workspace=workspace).out
    assert f"The guide “{text(preview, 'h1')}”: add" in said
    assert "”: remove" in said
    assert text(read(workspace, second_path), "#rackets") == text(preview, "#rackets")
    assert leads_to(workspace, first_path) == f"?{first}"
    assert leads_to(workspace, first_twin) == f"es/?{first}"
    assert "promote --publish" not in desk.get("/guides").text

    # The earlier site had the first guide, and not the second.
    assert cli("publish", "--rollback", workspace=workspace).status == 0
    assert leads_to(workspace, first_path) == f"?{first}"
    assert leads_to(workspace, second_path) == f"?{second}"
    assert leads_to(workspace, "guides") == "lists/"
    assert not read(workspace, "").css("a[href$='guides/']")

    [drop] = select(workspace, "from operator.guide_choices where not is_chosen")
    desk.submit(f"/history/{drop['answer_id']}/undo")
    assert "Promoted 1 guide." in cli("promote", "--yes", workspace=workspace).out


def test_the_desk_takes_only_an_angle_that_the_rules_offer(demo_copy, open_desk):
    desk = open_desk(demo_copy)
    [thin, *_] = select(demo_copy, "from topics.opportunities where verdict = 'too_few_rackets'")
    for fields, reason in [
        ({"choose": thin["filter"]}, "and a guide needs"),
        ({"choose": "brand=<b>ours</b>"}, "no longer has that angle"),
        ({"drop": "shape=round"}, "No such guide"),
    ]:
        refused = desk.submit("/guides", **fields)
        assert (refused.status_code, reason in refused.text) == (400, True)
    assert desk.get("/guides/preview?filter=level=x").status_code == 404
    assert len(select(demo_copy, "from operator.guide_choices")) == 1


def test_a_restored_site_shows_only_what_still_stands(demo_copy, cli, tmp_path):
    _, path = angle(demo_copy, 1)
    choose_unasked(demo_copy, "max=1", "brand=gone&shape=round")
    assert cli("promote", "--yes", workspace=demo_copy).status == 0
    assert cli("backup", tmp_path / "all.zip", workspace=demo_copy).status == 0
    assert cli("restore", tmp_path / "all.zip", tmp_path / "restored").status == 0
    workspace = Workspace(tmp_path / "restored")
    promoted = json.loads(guides_file(workspace).read_text())
    promoted["guides"]["shape=diamond"] = 1
    guides_file(workspace).write_text(json.dumps(promoted))
    with workspace.write() as connection:
        connection.execute(
            "insert into research.withdrawals by name select release_id, racket_id, "
            "'A test.' as reason, now() as withdrawn_at from research.releases"
        )

    assert "the warehouse did not record" in cli("publish", workspace=workspace).text
    assert not (workspace.public / "site/guides/diamond-rackets").exists()
    assert listed(read(workspace, path))
    assert not read(workspace, path).css("[data-voice=witnessed]")
    for empty in ("guides/rackets-under-1/", "guides/round-gone-rackets/"):
        page = read(workspace, empty)
        assert text(page, ".notice").startswith("Too few rackets fit")
        assert page.css_first("meta[name=robots]").attributes["content"] == "noindex"
        assert empty not in (workspace.public / "site/sitemap.xml").read_text()
    assert "never chosen: remove" in cli("promote", "--yes", workspace=workspace).out
    assert "shape=diamond" not in json.loads(guides_file(workspace).read_text())["guides"]


def test_research_that_contradicts_the_filter_takes_a_racket_out(demo):
    with connections.read(demo.public / "storefront.duckdb") as connection:
        catalogue = read_catalogue(connection)
    [guide] = read_guides(Pages(catalogue, demo.settings()))
    overruled, disputed, *others = guide.rackets
    attribute = next(iter(guide.accepted))
    verified = {attribute: Specification(attribute, "other", [], is_verified=True)}
    doubted = replace(disputed, disputed_by_research=(attribute,))
    catalogue = replace(catalogue, rackets={**catalogue.rackets, disputed.racket_id: doubted})
    shown = with_analyses(
        catalogue, {overruled.racket_id: SimpleNamespace(specifications=verified)}
    )
    assert read_guides(Pages(shown, demo.settings()))[0].rackets == others


def test_a_filter_fits_the_rackets_that_the_finder_shows(demo_copy, browser):
    terms = select(demo_copy, "select distinct unnest(terms) as term from guides.racket_terms")
    one_of_each = {row["term"].partition("=")[0]: row["term"] for row in sorted(terms, key=str)}
    assert one_of_each.keys() >= {"brand", "year", "for", "level", "shape", "balance"}
    figures = ["weight=360-369", "weight=0-362", "max=150&min=80", "level=beginner&max=100"]
    choose_unasked(demo_copy, *one_of_each.values(), *figures, "for=children")
    lists = select(
        demo_copy,
        "select filter, list(split_part(path, '/', 2)) as slugs from guides.choices "
        "join public.rackets on list_contains(racket_ids, racket_id) group by filter",
    )
    assert len(lists) > len(one_of_each) + len(figures)
    with serve(demo_copy) as address, browse(browser, address) as page:
        for row in lists:
            page.goto(f"?{row['filter']}&stock=available&shown=500")
            links = page.locator("#results h3 a")
            expect(links).to_have_count(len(row["slugs"]), timeout=60_000)
            shown = links.evaluate_all("links => links.map(link => link.href.split('/').at(-2))")
            assert sorted(shown) == sorted(row["slugs"]), row["filter"]


@pytest.mark.parametrize("width", [360, 1280])
def test_the_pages_pass_the_audit(demo, browser, open_desk, desk_page, width):
    _, path = angle(demo, 1)
    with serve(demo) as address, browse(browser, address, width=width) as page:
        for each in (path, spanish_address(demo, path), "guides/", "es/guias/"):
            page.goto(each)
            audit(page)
    page = desk_page(open_desk(demo))
    page.set_viewport_size({"width": width, "height": 800})
    page.goto("/guides")
    audit_desk(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("link", name="In Spanish").first.click()
    expect(page.locator("h1")).to_contain_text("Palas")
