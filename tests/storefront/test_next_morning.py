"""The demo one eventful morning later: a shop with odd words, a rename, an undo and a void."""

import csv
import json
import shutil

import feedparser
import pytest
from playwright.sync_api import expect

from desk.answers import Decision, Word, record_answer, set_undone
from padelscout.cli import main
from padelscout.demo.market.cases import CASES, OTHER_NAME_OF_MERGED
from padelscout.demo.stage import racket_id
from storefront.preview import racket_page
from tests.storefront.browsing import browse, serve
from tests.storefront.reading import crawl, path_of, read, text
from warehouse._refresh import refresh
from warehouse.connections import rows
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow

MARKUP = "</script><img src=x onerror=alert(1)> \"&'{0}{{7*7}}]]>"
WORDINGS = [
    ({"Forma": "Lágrima", "Peso": "365"}, {"shape": "teardrop", "weight": "365"}),
    ({"Balance": "Alto, Medio"}, {"balance": "medium_high"}),
    ({"Forma": "En", "Balance": "Perfecto", "Peso": "0.365 kg"}, {}),
    ({"Forma": "No es redonda", "Cara": "Carbono o fibra de vidrio", "Peso": "900 g"}, {}),
    ({"Cara": "Carbono 3k, Fibra De Vidrio"}, {"face": "carbon_and_glass"}),
    ({"Balance": "Medio", "description": "Un balance medio-alto."}, {"balance": "medium_high"}),
    ({"Cara": "Carbono 12 K"}, {"face": "carbon_12k"}),
    ({"Peso": "358 (+/- 8 g)"}, {"weight": "350-366"}),
    ({"Peso": "360–375 gr + (0-9,1)"}, {"weight": "360-375"}),
    ({"Peso": "350/360/370 g"}, {}),
    (
        {"description": "Su forma de diamante y su balance alto dan potencia. Peso: 365 g."},
        {"shape": "diamond", "balance": "high", "weight": "365"},
    ),
    (
        {"description": "A round shape with a low balance, a soft EVA core and a rough surface."},
        {"shape": "round", "balance": "low", "core": "soft_eva", "surface": "rough"},
    ),
    ({"description": "Pesa entre 350 y 365 gramos."}, {"weight": "350-365"}),
    ({"description": "Dureza: Media Balance: ajustable"}, {"hardness": "medium"}),
    ({"description": "Unlike the diamond shape of its sibling, it forgives."}, {}),
    ({"description": "No tiene un balance alto. Forma redonda o lágrima."}, {}),
    ({"description": "Alto control, un diamante en bruto. Shipping weight: 400 g."}, {}),
    ({"Forma": "Redonda", "description": "Tiene forma de diamante."}, {}),
]
LINES = [f"Zorro{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]


def add_shop(workspace, key, items, *, may_create):
    with (workspace.root / f"{key}.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list({name: None for item in items for name in item}))
        writer.writeheader()
        writer.writerows(items)
    with workspace.settings_file.open("a", encoding="utf-8") as file:
        file.write(
            f'\n[feeds.{key}]\nlocation = "{key}.csv"\nname = {json.dumps(MARKUP + key)}\n'
            f"may_create = {json.dumps(may_create)}\n"
        )


@pytest.fixture(scope="module")
def morning(demo, made_once):
    def make(folder):
        workspace = Workspace(shutil.copytree(demo.root, folder))
        dropped = CASES["true_drop"]
        add_shop(
            workspace,
            "wordy",
            [
                {"sku": line, "title": f"Pala Okari {line} {dropped.year}", "price": 99} | wording
                for line, (wording, _) in zip(LINES, WORDINGS, strict=False)
            ],
            may_create=True,
        )
        odd = {"sku": "1", "title": dropped.full_name, "gtin": dropped.barcode, "price": 400}
        odd |= {"url": "javascript:alert(1)", "Dureza": "Dura"}
        add_shop(workspace, "odd", [odd], may_create=False)

        renamed, new = racket_id(demo, dropped), racket_id(demo, CASES["day_of_history"])
        with workspace.write() as connection:
            query = "select founder_listing_id from catalogue.rackets where racket_id = ?"
            [(founder,)] = connection.execute(query, [renamed]).fetchall()
            record_answer(
                connection,
                "Odd words",
                decisions=[Decision("rename", founder, racket_name=MARKUP)],
                words=[Word(line.lower(), "model", "Okari") for line in LINES],
            )
            query = "select answer_id from operator.answers where summary like ?"
            [(merge,)] = connection.execute(query, [f"%{OTHER_NAME_OF_MERGED} is%"]).fetchall()
            set_undone(connection, merge)
            runs = connection.execute(
                "select distinct run_id from raw.sightings join catalogue.offers using (item_id) "
                "where racket_id = ?",
                [new],
            ).fetchall()
        where = ["--workspace", str(folder)]
        for command in (*(["void", str(run)] for (run,) in runs), ["ingest", "wordy", "odd"]):
            assert main([*command, *where]) == 0
        refresh(workspace)
        assert main(["publish", *where]) == 0

    return Workspace(made_once("next morning", make))


def test_only_plain_statements_become_specifications(morning):
    with morning.read() as connection:
        found = rows(
            connection,
            "select sku, attribute, value from catalogue.listings "
            "left join catalogue.specifications using (racket_id) "
            "where retailer = 'wordy' and racket_id is not null",
        )
    assert len({row["sku"] for row in found}) == len(WORDINGS)
    for line, (wording, expected) in zip(LINES, WORDINGS, strict=False):
        own = [row for row in found if row["sku"] == line and row["attribute"]]
        assert {row["attribute"]: row["value"] for row in own} == expected, wording
    untrusted = text(read(morning, path_of(morning, "true_drop")), "#specifications")
    assert "Shape" in untrusted and "Feel" not in untrusted


def test_every_published_address_still_answers(demo, morning):
    def pages(workspace):
        site = workspace.public / "site"
        return {page.relative_to(site) for page in site.rglob("index.html")}

    assert pages(demo) < pages(morning)
    assert crawl(morning.public / "site")[1] == []
    redirect = read(morning, path_of(demo, "true_drop")).css_first("[http-equiv=refresh]")
    assert redirect.attributes["content"] == f"0;url=../../{path_of(morning, 'true_drop')}"
    assert "withdrawn" in text(read(morning, path_of(demo, "day_of_history")), "h1")
    with demo.read() as connection:
        [(merged,)] = connection.execute("select path from public.old_addresses").fetchall()
    assert OTHER_NAME_OF_MERGED in text(read(morning, merged), "h1")


def test_a_shops_text_stays_text(browser, morning):
    path = path_of(morning, "true_drop")
    page = read(morning, path)
    product = json.loads(page.css_first("[type='application/ld+json']").text())
    assert MARKUP in text(page, "h1") and MARKUP in product["name"]
    assert MARKUP + "odd" in text(page, "#offers")
    assert "javascript:" not in page.html
    feed = feedparser.parse((morning.public / "site/drops/atom.xml").read_bytes())
    assert not feed.bozo and any(MARKUP in entry.title for entry in feed.entries)

    with serve(morning) as address, browse(browser, address, width=360) as shown:
        for target, selector in [
            (path, ".legend button:first-child"),
            ("?q=onerror", ".card:has(input)"),
            (f"compare/?r={path.split('/')[1]}", "table"),
        ]:
            shown.goto(target)
            expect(shown.locator(selector).first).to_contain_text(MARKUP, timeout=60_000)
            assert shown.locator("[onerror]").count() == 0
            assert shown.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_preview_is_the_published_page(morning):
    path = path_of(morning, "one_shop")
    preview = racket_page(morning, racket_id(morning, CASES["one_shop"]), root="../../")
    assert preview == (morning.public / "site" / path / "index.html").read_text(encoding="utf-8")
