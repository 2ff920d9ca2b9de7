"""What is news and what only looks it: renamed files, notices, dated paths and translations."""

from types import SimpleNamespace

import httpx
import pytest

from desk.evidence.publishers import register_publisher
from research.llm.scripted import ScriptedServer
from tests.small_shop import add_settings
from tests.watch.world import LAB, MAGAZINE, MAKER, article, index, launch, review, rss, sitemap

pytestmark = pytest.mark.slow

M3, HALCYON = "Altavo Meridian 03 2025", "Corvane Halcyon 2025"
SHOP, NOX = "https://shop.example", "https://nox.example"
PATHS = {
    "/2019/05/14/a-test": "old",
    "/2021/11/b-test": "old",
    "/blog/2022-06-30-c-test.html": "old",
    "/20180214/d-test": "old",
    "/blog/2020/e-test": "old",
    "/2025/03/f-test": "racket_page",
    "/2025/03/04/g-test": "racket_page",
    "/meridian-03-2019-against-today": "racket_page",
    "/rackets/2024/meridian": "racket_page",
    "/p/20191399": "racket_page",
    "/2019/05/14/dated-today": "racket_page",
    "/rackets/2021/printed": "racket_page",
}
# What a listed page that already names the racket adds, and whether that reaches the judge.
ADDED = {
    "warning": ([f"Safety notice: check the strap of your {M3}."], True),
    "spanish": (["Retirada de producto", f"Afecta a la {M3}."], True),
    "nameless": (["Rückruf: bitte nicht mehr spielen."], True),
    "sentence": ([f"Some {M3} handles came loose in play, so send yours back to us."], True),
    "entry": ([f"Also in our top ten: {M3}"], False),
    "housekeeping": (["Our office will stay closed for the whole of the Easter week."], False),
    "teaser": (
        [f'After a month with the {M3}, we have made up our minds. <a href="/more">More</a>'],
        False,
    ),
}


def translated(paths, text, **options):
    head = "".join(
        f'<link rel="alternate" hreflang="{path.split("/")[1]}" href="{path}">' for path in paths
    )
    head += '<link rel="alternate" hreflang="x-default" href="/">'
    return article("A test", text, head=head, **options)


def publish_lab(pages, number):
    served = {"/en/old": review(M3), "/": review(M3)}
    trio = ["/en/test", "/es/prueba", "/fr/essai", "/it/prova"]
    if number >= 2:
        served |= dict.fromkeys(PATHS, review(M3))
        served["/2019/05/14/dated-today"] = review(M3, dated=2)
        served["/rackets/2021/printed"] = review("Altavo Meridian 2021 and the " + M3)
        served |= dict.fromkeys(trio[1:3], translated(trio, f"We like the {M3}."))
        served[trio[0]] = translated(trio, "This text is not ready.")
    if number >= 3:
        served[trio[3]] = translated(trio, f"We like the {M3}.")
        served["/es/vieja"] = translated(["/en/old"], f"We like the {M3}.")
        served |= dict.fromkeys(["/en/one", "/en/two"], translated(["/es/"], f"We like the {M3}."))
        served |= dict.fromkeys(["/de/urteil", "/pt/opiniao"], review(M3))
    served = {LAB + path: page for path, page in served.items()}
    # Only the sitemap says that these two are one page.
    tie = f'<link xmlns="http://www.w3.org/1999/xhtml" hreflang="de" href="{LAB}/de/urteil"/>'
    listed = sitemap(dict.fromkeys(served))
    listed = listed.replace(b"opiniao</loc>", f"opiniao</loc>{tie}".encode())
    pages |= served | {f"{LAB}/sitemap.xml": listed}


def publish_makers(pages, number):
    name = "a1" if number == 1 else "b2"
    files = {
        f"{MAKER}/products-{name}.xml": [f"{MAKER}/p/{n}" for n in range(3)],
        f"{MAKER}/deep-{name}.xml": [f"{MAKER}/q/{n}" for n in range(3)],
    }
    products, deep = files
    if number >= 2:
        files[products].append(f"{MAKER}/p/zenith")
        files[deep].append(f"{MAKER}/q/cenit")
        files[f"{MAKER}/archive.xml"] = [f"{MAKER}/p/0", *(f"{MAKER}/old/{n}" for n in range(3))]
    pages |= {file: sitemap(dict.fromkeys(urls)) for file, urls in files.items()}
    pages |= {
        f"{MAKER}/sitemap.xml": index(*(set(files) - {deep}), f"{MAKER}/index-{name}.xml"),
        f"{MAKER}/index-{name}.xml": index(deep),
        f"{MAKER}/p/zenith": launch("Altavo Zenith 2026"),
        f"{MAKER}/q/cenit": launch("Altavo Cenit 2026"),
        f"{NOX}/sitemap.xml": sitemap(dict.fromkeys([f"{NOX}/", f"{NOX}/at10"][:number])),
        f"{NOX}/at10": launch("Nox AT10 18K 2025"),
    }


def publish_others(pages, number):
    feed = rss({f"{MAGAZINE}/refused": ("A long winter", 2)} if number >= 2 else {}).decode()
    story = "<p>The glass was damp again.</p>" * 200 + f"<p>We came to trust the {HALCYON}.</p>"
    whole = f"<description>Read on.</description><c:encoded><![CDATA[{story}]]></c:encoded></item>"
    feed = feed.replace("<rss", '<rss xmlns:c="http://purl.org/rss/1.0/modules/content/"')
    pages[f"{MAGAZINE}/feed"] = feed.replace("</item>", whole).encode()
    pages[f"{MAGAZINE}/refused"] = httpx.Response(403)

    titles = ["Hello"] + ["Our notes", "A second look", "Sorteo de marzo"] * (number >= 2)
    posts = {f"{SHOP}/{n}": (f"{title} - tu outlet de pádel", 2) for n, title in enumerate(titles)}
    pages |= dict.fromkeys(posts, review(M3)) | {f"{SHOP}/feed": rss(posts)}

    for name, (lines, _) in ADDED.items():
        shown = [f"Tested: the {M3}.", *(lines if number >= 2 else [])]
        pages[f"https://{name}.example/list"] = "".join(f"<p>{line}</p>" for line in shown)
    pages["https://teaser.example/more"] = review(M3)


def judge(asked):
    numbers = [change["number"] for change in asked.data["changes"]]
    return {"judgements": [{"number": n, "why": "It may.", "matters": True} for n in numbers]}


@pytest.fixture(scope="module")
def seen(new_watcher):
    watcher = new_watcher()
    with watcher.workspace.write() as connection:
        register_publisher(connection, "nox.example", "maker", name="Nox", brands=["Nox"])
    for name, host in (("lab", LAB), ("maker", MAKER), ("nox", NOX)):
        watcher.watches(name, "sitemap", f"{host}/sitemap.xml")
    watcher.watches("magazine", "feed", f"{MAGAZINE}/feed")
    watcher.watches("shop", "feed", f"{SHOP}/feed")
    for name in ADDED:
        watcher.watches(name, "page", f"https://{name}.example/list")
    with ScriptedServer(judge) as server:
        add_settings(watcher.workspace, server.toml)
        for number in range(1, 5):
            for publish in (publish_lab, publish_makers, publish_others):
                publish(watcher.web.pages, number)
            watcher.on(number)
    excerpts = [one.get("excerpt") for asked in server.requests for one in asked.data["changes"]]
    leads = watcher.select(
        "select url, racket_title from watch.leads join catalogue.rackets using (racket_id)"
    )
    return SimpleNamespace(
        fates=watcher.fates(),
        items={item["url"]: item for item in watcher.items()},
        leads={lead["url"]: lead["racket_title"] for lead in leads},
        excerpts=excerpts,
    )


def test_a_date_in_its_path_proves_an_undated_page_old(seen):
    assert {path: seen.fates[LAB + path] for path in PATHS} == PATHS
    assert str(seen.items[f"{LAB}/2019/05/14/a-test"]["own_date"]) == "2019-05-14"
    assert seen.items[f"{LAB}/2025/03/04/g-test"]["age"] == "undated"


def test_a_page_in_several_languages_is_one_finding(seen):
    expected = {
        "/en/test": "no_names",
        "/es/prueba": None,
        "/fr/essai": "listed_twice",
        "/it/prova": "seen_before",
        "/es/vieja": "seen_before",
        "/en/one": None,
        "/en/two": None,
        "/de/urteil": None,
        "/pt/opiniao": "listed_twice",
    }

    assert {path: seen.items[LAB + path]["rule"] for path in expected} == expected


def test_a_launch_in_a_renamed_file_is_announced(seen):
    assert seen.fates[f"{MAKER}/p/zenith"] == seen.fates[f"{MAKER}/q/cenit"] == "announcement"
    assert seen.fates[f"{MAKER}/p/1"] == "seen_before"
    assert seen.fates[f"{MAKER}/old/1"] == "baseline"


def test_a_makers_short_name_for_a_listed_racket_is_a_lead(seen):
    assert seen.fates[f"{NOX}/at10"] == "racket_page"
    assert seen.leads[f"{NOX}/at10"] == "Nox AT10 Genius 18K 2025"


def test_a_feeds_whole_article_stands_in_for_a_refused_page(seen):
    assert seen.leads[f"{MAGAZINE}/refused"] == HALCYON


def test_an_ending_that_a_sites_titles_share_is_its_name(seen):
    fates = [seen.fates[f"{SHOP}/{number}"] for number in (1, 2, 3)]

    assert fates == ["racket_page", "racket_page", "skip_word"]


@pytest.mark.parametrize("name", ADDED)
def test_what_a_listed_page_adds_about_a_racket_that_it_had_named(seen, name):
    lines, is_news = ADDED[name]

    assert seen.items[f"https://{name}.example/list"]["rule"] == (
        None if is_news else "named_before"
    )
    assert (" ".join(lines) in seen.excerpts) == is_news
