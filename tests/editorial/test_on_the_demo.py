"""Pages, notes and redirects, from the operator's files to a browser."""

import csv
import io
import shutil

import pytest

from desk.answers import Decision, record_answer
from padelscout.demo.market.cases import CASES
from storefront.preview import racket_page
from tests.small_shop import select
from tests.storefront.browsing import audit, browse, serve
from tests.storefront.reading import read, text
from warehouse._refresh import refresh

pytestmark = pytest.mark.slow

YEAR = CASES["merged"].year
SOLANO, GALERNA = f"rackets/altavo-solano-{YEAR}/", f"rackets/zefira-galerna-{YEAR}/"
# The address that the merged racket had before.
NORTHWESTER = f"rackets/zefira-northwester-{YEAR}/"


@pytest.fixture
def site(demo_copy, cli):
    """The demo under a sub-path, without its own samples."""
    for folder in ("pages", "notes"):
        shutil.rmtree(demo_copy.root / folder, ignore_errors=True)
    cli("redirects", "undo", workspace=demo_copy)
    settings = demo_copy.settings_file.read_text()
    url = 'url = "https://padelscout.example/'
    demo_copy.settings_file.write_text(settings.replace(url, f"{url}padel/", 1))
    return demo_copy


def write(workspace, files):
    for name, content in files.items():
        (workspace.root / name).parent.mkdir(parents=True, exist_ok=True)
        (workspace.root / name).write_text(content, encoding="utf-8")


def imported(cli, workspace, rows, *flags):
    write(workspace, {"old.csv": "old,new\n" + "".join(f"{o},{n}\n" for o, n in rows.items())})
    return cli("redirects", "import", workspace.root / "old.csv", *flags, workspace=workspace)


def listed(cli, workspace):
    _, *rows = csv.reader(io.StringIO(cli("redirects", "list", workspace=workspace).out))
    return {old.removeprefix("/padel"): new.removeprefix("/padel/") for old, new in rows}


def test_only_a_certain_address_is_matched_and_the_rest_can_be_filled_in(site, cli):
    [coded] = select(
        site,
        "select ltrim(barcodes[1], '0') as barcode from identity.listing_parts "
        "join identity.resolutions using (listing_id) join public.rackets using (racket_id) "
        f"where path = '{SOLANO}' and len(barcodes) > 0 limit 1",
    )
    barcode = coded["barcode"]
    matched = {
        f"/2019/05/pala-altavo-solano-{YEAR}-opiniones.html": SOLANO,
        f"/altavo/123-solano-{YEAR % 100}/": SOLANO,
        f"/p/{barcode}": SOLANO,
        f"/altavo-meridian-03-ctrl-{YEAR}": f"rackets/altavo-meridian-03-control-{YEAR}/",
        f"/es/analisis/altavo-solano-{YEAR}": f"es/palas/altavo-solano-{YEAR}/",
        "/palas-de-padel-okari/": "brands/okari/",
    }
    declined = {
        f"/{YEAR}/05/altavo-solano/": "It gives no year.",
        "/altavo-solano-2019": "only for another year",
        f"/altavo-solano-pro-{YEAR}": "no racket's whole name",
        f"/paleteros/altavo-solano-{YEAR}": "something other than one racket",
        f"/okari-nagi-{YEAR - 1}": "Several rackets",
        f"/okari-sumi-{YEAR}-{barcode}": "name different rackets",
        f"/altavo-solano-{YEAR}-vs-okari-sumi-{YEAR}": "no racket's whole name",
    }
    rows, to_do = dict.fromkeys([*matched, *declined, "/", "/drops"], ""), site.root / "to-do.csv"

    assert "Would save 6 redirects" in imported(cli, site, rows, "--dry-run").out
    assert listed(cli, site) == {}
    result = imported(cli, site, rows, "--declined", to_do)
    assert "2 in force or a page of the site already; 7 declined." in result.out
    assert listed(cli, site) == matched
    table = list(csv.DictReader(io.StringIO(to_do.read_text("utf-8-sig"))))
    assert [row["old"] for row in table if declined[row["old"]] in row["reason"]] == [*declined]
    assert table[0]["candidate 1"] == f"Altavo Solano {YEAR}"

    to_do.write_text(to_do.read_text("utf-8").replace("/,,", f"/,{table[0]['candidate 1']},", 1))
    assert "Saved 1 redirect;" in cli("redirects", "import", to_do, workspace=site).out
    assert "Saved 0 redirects" in imported(cli, site, rows).out
    assert listed(cli, site) == matched | {table[0]["old"]: SOLANO}
    assert cli("redirects", "undo", workspace=site).status == 0
    assert cli("redirects", "remove", "/palas-de-padel-okari", workspace=site).status == 0
    assert list(listed(cli, site)) == list(matched)[:-1]


def test_a_target_is_a_name_or_a_page_and_never_a_chain(site, cli):
    result = imported(
        cli,
        site,
        {
            "/a": f"altavo solano {YEAR}",
            "/b": "ALTAVO",
            "/c": "https://padelscout.example/padel/es/bajadas",
            "/d": "/e",
            "/e": f"/{NORTHWESTER}",
            "/f": "/",
            "/loop": "/pool",
            "/pool": "/loop",
            "/drops/": "Altavo",
            "/twice": "Altavo",
            "/twice/": "Okari",
            "/typo": f"Altavo Solana {YEAR}",
            "/away": "https://other.example/",
        },
    )
    assert listed(cli, site) == {
        "/a": SOLANO,
        "/b": "brands/altavo/",
        "/c": "es/bajadas/",
        "/d": GALERNA,
        "/e": GALERNA,
        "/f": "",
    }
    for said in ("circle", "never replaces", "several targets", "another site"):
        assert said in result.out
    assert f"page of the site. Nearest: Altavo Solano {YEAR};" in result.out
    assert imported(cli, site, {"/p?id=1": "Altavo"}).status == 1


def test_pages_and_notes_are_published_in_their_languages(site, cli, browser):
    wide = "| |" + " Heading |" * 9 + "\n" + "|---" * 10 + "|\n" + "| cell " * 10 + "|\n"
    body = f"\n\nSee [it](/{SOLANO}).\n\n#### Deep\n\n- a\n\n{wide}\n```\n{'code ' * 50}\n```\n"
    write(
        site,
        {
            "pages/about.md": f"# About us{body}",
            "pages/about.es.md": f"# Nosotros{body}![Pala](photos/altavo-solano-{YEAR}.svg)",
            "pages/legal.md": "# Imprint\n\nOurs.",
            "pages/about.fr.md": "# Nous",
            f"notes/Zefira Northwester {YEAR}.md": "# Firm\n\nWe <b>like</b> it.",
            "notes/brands/altavo.es.md": "Buena marca.",
            f"notes/altavo-solana-{YEAR}.md": "For nothing.",
            "notes/okari.md": "x" * 5001,
        },
    )
    result = cli("publish", workspace=site)
    assert result.status == 0, result.text
    assert f"altavo-solana-{YEAR}.md. The nearest is {SOLANO}" in result.out
    assert "notes/okari.md has over 5,000 characters" in result.out
    assert 'about.fr.md is not published, as `languages` in [site] has no "fr"' in result.out

    assert text(read(site, GALERNA), "#note h3, #note .prose p") == "Firm We <b>like</b> it."
    assert "not been checked" in text(read(site, GALERNA), "#note .fine")
    assert not read(site, f"es/palas/zefira-galerna-{YEAR}/").css("#note")
    assert text(read(site, "es/marcas/altavo/"), "#note .prose") == "Buena marca."
    [racket] = select(site, f"from public.rackets where path = '{GALERNA}'")
    assert "We &lt;b&gt;like" in racket_page(site, racket["racket_id"], root="/")
    sitemap = (site.public / "site/sitemap.xml").read_text()
    for address, is_listed in (("es/about/", True), ("legal/", True), ("es/legal/", False)):
        assert (f"https://padelscout.example/padel/{address}" in sitemap) is is_listed

    with serve(site) as address:
        for width in (360, 1280):
            with browse(browser, address, width=width) as page:
                for path in (GALERNA, "es/about/"):
                    page.goto(path)
                    audit(page)
                assert page.locator(".prose img").evaluate("(picture) => picture.naturalWidth")
                page.click(".prose a")
                page.wait_for_url(f"{address}es/palas/altavo-solano-{YEAR}/")
                page.get_by_role("link", name="Aviso legal (en inglés)").click()
                page.wait_for_url(f"{address}legal/")


def test_old_addresses_answer_follow_a_rename_and_replace_nothing(site, cli, browser):
    olds = ["/a/b/", "/a/c", "/a/d.html", "/a/e.php", "/p%C3%A1del/niño 1", "/rackets/old.htm"]
    clashes = ["/later/", "/robots2.txt/x", "/a/d.html/x"]
    write(site, {"pages/brief.md": "# Brief", "pages/short.md": "# Short"})
    assert cli("publish", workspace=site).status == 0
    rows = dict.fromkeys(olds + clashes, f"Altavo Solano {YEAR}")
    assert imported(cli, site, rows | {"/x": "/brief/", "/y": "/short/"}).status == 0
    shutil.rmtree(site.root / "pages")
    assert cli("publish", workspace=site).status == 0
    assert imported(cli, site, {"/brief/": "/drops/"}).status == 0
    write(
        site,
        {
            "pages/later.md": "# Later\n\n[Gone](/nowhere/)",
            "static/robots2.txt": "",
            "static/_redirects": "/blog/* / 301\n",
            f"notes/altavo-solano-{YEAR}.md": "Still here.",
        },
    )
    [racket] = select(site, f"from catalogue.page_addresses where path = '{SOLANO}'")
    with site.write() as connection:
        rename = Decision("rename", racket["founder_listing_id"], racket_name="Poniente")
        record_answer(connection, "Renamed", decisions=[rename])
    refresh(site)
    result = cli("publish", workspace=site)

    renamed = f"rackets/altavo-poniente-{YEAR}/"
    assert f"for {', '.join(clashes)}, as the site now has a page or a file there" in result.out
    assert "for /y, as the page that it led to is gone" in result.out
    assert "pages/later.md names /nowhere/, which the site does not have" in result.out
    assert text(read(site, "later/"), "h1") == "Later"
    assert text(read(site, renamed), "#note .prose") == "Still here."
    assert (site.public / "site/_redirects").read_text().splitlines()[4:] == [
        f"/padel/p%C3%A1del/ni%C3%B1o%201 /padel/{renamed} 301",
        f"/padel/rackets/old.htm /padel/{renamed} 301",
        "/padel/x /padel/drops/ 301",
        "/padel/brief/ /padel/drops/ 301",
        "/blog/* / 301",
    ]
    with serve(site) as address, browse(browser, address) as page:
        for old in olds:
            page.goto(old[1:], wait_until="commit")
            page.wait_for_url(address + renamed)
