"""Lists, pairs, shops, the sitemap and old addresses, on a small market in kronor over two days."""

import csv
import json
import re
import shutil
from datetime import timedelta
from urllib.parse import urljoin
from xml.etree import ElementTree

import duckdb
import feedparser
import pytest
from playwright.sync_api import expect

from desk.answers import Decision, record_answer
from padelscout.cli import main
from storefront import _sitemap
from tests.storefront.browsing import audit, browse, serve
from tests.storefront.reading import crawl, read, text
from warehouse import clock
from warehouse._refresh import refresh
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow

URL = "https://site.example/padel/"
SECOND = clock.now().replace(hour=6, minute=0, second=0, microsecond=0) - timedelta(days=3)
FIRST, LONG_AGO = SECOND - timedelta(days=1), SECOND - timedelta(days=40)
SETTINGS = f"""
currency = "SEK"
[site]
url = "{URL}"
languages = ["en", "es"]

[feeds.north]
name = "North <b>"
location = "north-secret.csv"
may_create = true
min_valid_items = 1
shipping = {{ cost = 49, free_from = 2000 }}
vouchers = [
    {{ code = "NOW", text = "A grip", last_day = 2999-01-01 }},
    {{ code = "PAST", text = "A bag", last_day = 2001-01-01 }},
]
[feeds.south]
name = "South"
location = "south.csv"
may_create = true
min_valid_items = 1
[feeds.south_int]
name = "South International"
location = "south_int.csv"
min_valid_items = 1
# group
[feeds.silent]
location = "silent.csv"
min_valid_items = 1
"""


def item(title, price, shape="", level="", **more):
    stated = {"Forma": shape, "Nivel": level, "Balance": "Bajo", "Peso": "355-365"} if shape else {}
    url = f"https://shop.example/{title.replace(' ', '-')}"
    named = {"sku": title, "title": f"Pala {title}", "url": url}
    return named | {"price": price, "availability": "in stock"} | stated | more


def feeds(day):
    def on_first_day_only(*arguments):
        return item(*arguments, availability="in stock" if day == FIRST else "out of stock")

    return {
        "north-secret": [
            item("Bullpadel Indiga 2025", 600, "Redonda", "Iniciación", gtin="8445402123452"),
            item("Bullpadel Indiga 2026", 900, "Redonda", "Iniciación", Balance="Medio"),
            item("Nox Equation 2026", 1000, "Redonda", "Iniciación", gtin="8436603190000"),
            item("Adidas Drive 2026", 700 if day == FIRST else 650, "Redonda", "Iniciación"),
            item("Head Evo 2026", 800, "Redonda", "Iniciación"),
            item("Nox ML10 2026", 2500, "Redonda", "Avanzado"),
            item("Bullpadel Hack Junior 2026", 500, "Redonda", "Iniciación"),
            item("Siux Diablo 2026", 1900, "Redonda"),
            item("Wilson Blade 2026", 3100),
            *(
                (on_first_day_only if year < 2026 else item)(f"Nox AT10 Tapia {year}", 2800)
                for year in (2024, 2025, 2026)
            ),
        ],
        "south": [
            item("Siux Diablo 2026", 1800, "Diamante"),
            item("Head Evo 2026", 850),
            item("Nox ML10 2026", 2600),
        ],
        "south_int": [item("Head Evo 2026", 860)],
        "silent": [item("Head Evo 2026", 777)],
    }


def run(workspace, *arguments):
    assert main([*map(str, arguments), "--workspace", str(workspace.root)]) == 0


def live_through(workspace, day):
    for name, items in feeds(day).items():
        with (workspace.root / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list({key: None for row in items for key in row}))
            writer.writeheader()
            writer.writerows(items)
    if day == FIRST:
        run(workspace, "ingest", "silent", "--at", LONG_AGO.isoformat())
    run(workspace, "ingest", "north", "south", "south_int", "--at", day.isoformat())
    refresh(workspace, at=day + timedelta(hours=1))
    run(workspace, "publish")


def change_settings(workspace, old, new):
    settings = workspace.settings_file.read_text(encoding="utf-8")
    workspace.settings_file.write_text(settings.replace(old, new), encoding="utf-8")


@pytest.fixture(scope="module")
def days(made_once, new_workspace):
    """On the second day a price falls, two rackets sell out, one is renamed and two feeds join."""

    def make(folder):
        workspace = new_workspace(folder / "second")
        workspace.settings_file.write_text(SETTINGS, encoding="utf-8")
        live_through(workspace, FIRST)
        shutil.copytree(workspace.root, folder / "first")
        change_settings(workspace, "# group", 'group = "south"')
        with workspace.write() as connection:
            query = "select founder_listing_id from catalogue.rackets where name = 'Equation'"
            [(founder,)] = connection.execute(query).fetchall()
            renamed = Decision("rename", founder, racket_name="Equation Soft")
            record_answer(connection, "A fuller name", decisions=[renamed])
        live_through(workspace, SECOND)

    folder = made_once("two days", make)
    return Workspace(folder / "first"), Workspace(folder / "second")


@pytest.fixture
def first(days):
    return days[0]


@pytest.fixture
def second(days):
    return days[1]


@pytest.fixture
def second_copy(second, tmp_path):
    return Workspace(shutil.copytree(second.root, tmp_path / "copy"))


def cards(page):
    return [link.attributes["href"].split("/")[-2] for link in page.css(".card h3 a")]


def marked_up(page, kind):
    found = [json.loads(node.text()) for node in page.css("[type='application/ld+json']")]
    return next(data for data in found if data["@type"] == kind)


def sitemap(workspace, name="sitemap.xml"):
    entries = ElementTree.parse(workspace.public / "site" / name).getroot()
    return {entry.findtext("{*}loc").removeprefix(URL): entry for entry in entries}


def modified(workspace):
    return {address: entry.findtext("{*}lastmod") for address, entry in sitemap(workspace).items()}


def addresses(workspace):
    site = workspace.public / "site"
    return {file.relative_to(site).as_posix()[:-10] for file in site.rglob("index.html")}


def leads_to(workspace, address):
    refresh = read(workspace, address).css_first("[http-equiv=refresh]")
    link = refresh and refresh.attributes["content"].removeprefix("0;url=")
    return link and urljoin(URL + address, link).removeprefix(URL)


def test_a_list_holds_what_its_rule_says_and_no_more(first):
    page = read(first, "lists/round/")
    # Not the child's racket, nor the one that another shop calls a diamond.
    assert cards(page) == [
        *("head-evo-2026", "nox-ml10-2026", "bullpadel-indiga-2025", "adidas-drive-2026"),
        *("bullpadel-indiga-2026", "nox-equation-2026"),
    ]
    assert re.findall(r"[\d,.]+", text(page, ".figures dd")) == ["6", "4", "600.00", "800.00"]
    assert page.css_first(".bar a").attributes["href"] == "../../?shape=round"
    assert "best" not in text(page, "title, .intro").lower()


def test_lists_exist_only_where_filled_and_budgets_suit_the_currency(first):
    budgets = {f"lists/under/{budget}/" for budget in (1500, 2000)}
    filled = {"lists/", "lists/round/", "lists/beginners/", "lists/players/agustin-tapia/"}
    assert {path for path in addresses(first) if path.startswith("lists/")} == filled | budgets
    title = text(read(first, "es/listas/menos-de/1500/"), "h1")
    assert title == "Palas de pádel por menos de 1.500 SEK"


def test_no_pair_holds_a_child_with_an_adult_or_a_beginner_with_an_expert(first):
    pairs = [path[7:-1].split("-vs-") for path in addresses(first) if "-vs-" in path and path > "v"]
    assert len(pairs) > 3 and all(one < other for one, other in pairs)
    paired = {slug for pair in pairs for slug in pair}
    assert not paired & {"bullpadel-hack-junior-2026", "wilson-blade-2026", "nox-ml10-2026"}


def test_a_pair_says_first_what_differs_and_what_it_costs(first):
    page = read(first, "versus/bullpadel-indiga-2025-vs-bullpadel-indiga-2026/")
    assert text(page, ".intro p") == (
        "They differ in balance. The Bullpadel Indiga 2025 costs 300.00 SEK less, with shipping."
    )
    assert text(page, ".different td") == "Low Medium"
    assert set(text(page, ".unknown td").split()) == {"Not", "stated"}
    assert text(page, ".side h2") == "Bullpadel Indiga 2025 Bullpadel Indiga 2026 Newer"
    assert len(page.css(".side a[rel~=sponsored]")) == 2


def test_a_shops_page_has_its_figures_and_terms_and_no_secret(first):
    page = read(first, "shops/north/")
    assert text(page, "h1") == "Padel rackets at North <b>"
    assert "on 2 of the 3 rackets" in text(page, ".intro")
    assert "usual charge is 49.00 SEK. Shipping is free from 2,000.00 SEK" in text(page, ".terms")
    assert text(page, ".voucher code") == "NOW"
    for file in (first.public / "site").rglob("*.*"):
        assert b"north-secret" not in file.read_bytes()


def test_a_shop_whose_feed_is_down_has_no_figures(first):
    page = read(first, "shops/silent/")
    assert "out of date" in text(page, ".notice") and "777" not in text(page, "main")
    assert page.css_first("time").attributes["datetime"] == str(LONG_AGO.date())
    assert not page.css(".figures, .card") and "shops/silent/" not in sitemap(first)


def test_structured_data_has_barcodes_and_the_languages_addresses(first):
    racket = read(first, "es/palas/bullpadel-indiga-2025/")
    product = marked_up(racket, "Product")
    assert product["gtin"] == "8445402123452"
    assert product["url"] == f"{URL}es/palas/bullpadel-indiga-2025/"
    assert [step["item"] for step in marked_up(racket, "BreadcrumbList")["itemListElement"]] == [
        *(f"{URL}es/", f"{URL}es/marcas/bullpadel/", product["url"])
    ]
    # Its barcode's check digit is wrong.
    assert "gtin" not in marked_up(read(first, "rackets/nox-equation-2026/"), "Product")
    listed = read(first, "es/listas/redondas/")
    assert [entry["url"] for entry in marked_up(listed, "ItemList")["itemListElement"]] == [
        f"{URL}es/palas/{slug}/" for slug in cards(listed)
    ]


def test_the_sitemap_has_every_indexed_page_and_links_reach_them(first):
    entries, (reached, broken) = sitemap(first), crawl(first.public / "site")
    indexed = {path for path in addresses(first) if not read(first, path).css("[content=noindex]")}
    assert entries.keys() == indexed <= reached and broken == []
    # One offer and no fact.
    assert not indexed & {"rackets/wilson-blade-2026/", "es/palas/wilson-blade-2026/"}
    links = {link.get("hreflang"): link.get("href") for link in entries["es/listas/"][1:]}
    assert links == {"en": f"{URL}lists/", "es": f"{URL}es/listas/", "x-default": f"{URL}lists/"}


def test_a_large_sitemap_becomes_an_index(second, second_copy, monkeypatch):
    monkeypatch.setattr(_sitemap, "_MOST_ADDRESSES", 20)
    run(second_copy, "publish")
    parts = [sitemap(second_copy, name) for name in sitemap(second_copy)]
    assert max(map(len, parts)) == 20
    assert [address for part in parts for address in part] == list(sitemap(second))


def test_lastmod_moves_only_with_what_a_page_says(first, second, second_copy):
    before, after = modified(first), modified(second)
    assert before["rackets/adidas-drive-2026/"] == str(FIRST.date()) and not before["method/"]
    moved = {path for path, day in after.items() if day != before.get(path)}
    assert {after[path] for path in moved} == {str(SECOND.date())}
    assert {path for path in moved if path.startswith(("rackets/", "es/palas/", "brands/"))} == {
        *("rackets/adidas-drive-2026/", "es/palas/adidas-drive-2026/", "brands/adidas/"),
        *("rackets/nox-equation-soft-2026/", "es/palas/nox-equation-soft-2026/", "brands/nox/"),
        # Its card counts one shop fewer.
        "brands/head/",
    }
    assert "lists/round/" in moved
    assert not moved & {"method/", "versus/bullpadel-indiga-2025-vs-bullpadel-indiga-2026/"}
    run(second_copy, "publish")
    assert modified(second_copy) == after


def test_a_note_makes_a_thin_page_worth_indexing_and_dates_it(second_copy):
    (second_copy.root / "notes/rackets").mkdir(parents=True)
    (second_copy.root / "notes/rackets/wilson-blade-2026.md").write_text("A rare one.")
    run(second_copy, "publish")
    assert modified(second_copy)["rackets/wilson-blade-2026/"] > str(SECOND.date())


def test_a_first_sitemap_takes_its_days_from_the_record(second_copy):
    shutil.rmtree(second_copy.public)
    run(second_copy, "publish")
    days = modified(second_copy)
    assert days["rackets/adidas-drive-2026/"] == str(SECOND.date())
    assert days["rackets/bullpadel-indiga-2025/"] == str(FIRST.date())


def test_a_page_that_the_data_no_longer_fills_leads_on(first, second):
    assert addresses(first) < addresses(second)
    assert leads_to(second, "es/listas/jugadores/agustin-tapia/") == "es/?player=agustin-tapia"
    assert leads_to(second, "es/tiendas/south-int/") == "es/tiendas/south/"
    pairs = [path for path in addresses(first) if "-vs-" in path]
    renamed = {path: path.replace("equation", "equation-soft") for path in pairs}
    assert any(old != new for old, new in renamed.items())
    assert all((leads_to(second, old) or old) == new for old, new in renamed.items())


def test_a_pair_that_is_gone_leads_to_the_comparison_and_never_to_another_racket(second_copy):
    gone = [("wilson-blade-2026", "nox-equation-2026"), ("head-evo-2026", "no-such-racket")]
    with second_copy.write() as connection:
        for number, slugs in enumerate(gone):
            connection.execute(
                "insert into raw.published_addresses values ($1, $1, 'en', null, $2, $3, now())",
                [f"versus/{number}/", *(f"rackets/{slug}/" for slug in slugs)],
            )
    run(second_copy, "publish")
    compared = "compare/?r=wilson-blade-2026&r=nox-equation-soft-2026"
    assert leads_to(second_copy, "versus/0/") == compared
    assert "withdrawn" in text(read(second_copy, "versus/1/"), "h1")


@pytest.mark.parametrize(
    ("languages", "words", "moves"),
    [
        ('["en"]', "", {"es/": "", "es/listas/redondas/": "lists/round/"}),
        ('["es", "en"]', "", {"lists/round/": "en/lists/round/", "es/tiendas/": "tiendas/"}),
        (
            '["en", "es"]',
            '[addresses]\nrackets = "raquetas"\ndrops = "ofertas"',
            {"es/palas/nox-equation-2026/": "es/raquetas/nox-equation-soft-2026/"},
        ),
    ],
    ids=["removed", "reordered", "reworded"],
)
def test_addresses_outlive_their_language_and_a_rollback(second_copy, languages, words, moves):
    before = addresses(second_copy)
    change_settings(second_copy, '["en", "es"]', languages)
    (second_copy.root / "words").mkdir(exist_ok=True)
    (second_copy.root / "words/es.toml").write_text(words, encoding="utf-8")
    run(second_copy, "publish")
    after = addresses(second_copy)
    assert before <= after and {old: leads_to(second_copy, old) for old in moves} == moves
    assert (second_copy.public / "site/es/bajadas/atom.xml").exists()

    run(second_copy, "publish", "--rollback")
    # A racket's former name was never a page in the new addresses.
    assert {path for path in after if "nox-equation-2026" not in path} <= addresses(second_copy)
    for address in addresses(second_copy):
        target = leads_to(second_copy, address)
        assert target is None or not leads_to(second_copy, target.partition("?")[0])


def test_a_site_from_before_these_pages_can_be_rolled_back_to(first, second_copy):
    previous = second_copy.public / "previous"
    with duckdb.connect(previous / "storefront.duckdb") as connection:
        for table in ("lists", "pairs", "shops", "racket_pages", "broader_values"):
            connection.execute(f"drop table public.{table}")
        connection.execute("drop schema site cascade")
    for folder in ("es", "lists", "versus", "shops"):
        shutil.rmtree(previous / "site" / folder)
    for feed in previous.glob("site/rackets/*/atom.xml"):
        feed.unlink()
    before, site = addresses(second_copy), second_copy.public / "site"
    feeds = [*site.glob("rackets/*/atom.xml"), *site.glob("es/palas/*/atom.xml")]
    run(second_copy, "publish", "--rollback")
    assert before <= addresses(second_copy)
    assert leads_to(second_copy, "es/palas/nox-equation-soft-2026/") == "rackets/nox-equation-2026/"
    assert {feedparser.parse(feed.read_bytes()).version for feed in feeds} == {"atom10"}


def test_a_build_from_before_these_pages_is_renewed_and_not_published(second_copy):
    with second_copy.write() as connection:
        connection.execute("drop table public.shops")
    run(second_copy, "publish")
    assert read(second_copy, "shops/").css("main li a[href*='shops/']")


@pytest.mark.parametrize("width", [360, 1280])
def test_every_kind_of_page_passes_the_audit(browser, second, width):
    paths = [
        *("lists/", "es/listas/principiantes/", "versus/", "es/tiendas/", "shops/north/"),
        "es/comparativas/bullpadel-indiga-2025-vs-bullpadel-indiga-2026/",
        "shops/silent/",
    ]
    with serve(second) as address, browse(browser, address, width=width) as page:
        for path in paths:
            page.goto(path)
            audit(page)


def test_a_list_opens_in_the_finder_with_the_same_rackets(browser, first):
    with serve(first) as address, browse(browser, address) as page:
        for path in ("lists/beginners/", "lists/under/1500/", "lists/players/agustin-tapia/"):
            page.goto(path)
            page.get_by_role("link", name="Sort and filter these").click()
            expect(page.locator("#results .card")).to_have_count(len(cards(read(first, path))))
