"""What shows that a listing is a racket. The listings are invented, and so are the shops.

The Polish and Finnish nouns are in no seed, as a new shop's would not be.
"""

import csv
import shutil
from datetime import datetime

import pytest

from ingest.runs import ingest_files
from warehouse.connections import rows
from warehouse.trial import trial
from warehouse.workspace import Workspace

FIRST_DAY, LATER = datetime(2026, 3, 1), datetime(2026, 3, 9)
SPECIFIED = "description=Forma de diamante, balance alto y núcleo de goma EVA"

# A row is: title | price | its sign, or `? doubt`, or `- kind` | other columns.
FEEDS = {
    "bare": """
        Lato Kilo 2026                       | 99   | company | brand=Lato
        Zefira Storm                         | 45   | company | brand=Zefira
        Bullpadel Vertex 04 2025             | 250  | line
        Bullpadel Hack 2025                  | 260  | line
        Nox Equation 2025                    | 12.9 | line
        Paletero Zefira Storm                | 60   | - bag   | brand=Zefira
    """,
    "nouns": f"""
        Pala Zefira Uno                      | 25   | noun | brand=Zefira
        Raquete de padel Zefira Dois         | 80   | noun | brand=Zefira
        Raquette de padel Zefira Trois       | 80   | noun | brand=Zefira
        Racchetta da padel Zefira Quattro    | 80   | noun | brand=Zefira
        Zefira Fuenf Padelschläger           | 80   | noun | brand=Zefira
        Padelracket Zefira Zes               | 80   | noun | brand=Zefira
        Zefira Seven Padel Racket            | 80   | noun | brand=Zefira
        Zefira Ocho                          | 80   | specifications | brand=Zefira | {SPECIFIED}
        Cuerda para la raqueta Zefira        | 80   | ? for_a_racket | brand=Zefira
        Étui de raquette Zefira              | 80   | ? for_a_racket | brand=Zefira
        Étui raquette Zefira                 | 80   | ? unknown_noun | brand=Zefira
        Zefira racket sleeve                 | 80   | ? price_of_other_products | brand=Zefira
        Zefira cinta pala                    | 5    | ? cheap | brand=Zefira
        Saco para raquete Zefira             | 80   | - bag | brand=Zefira
        Housse de raquette Zefira            | 80   | - bag | brand=Zefira
        Raquete de beach tennis Zefira       | 80   | - other_sport | brand=Zefira
        Pala Zefira Nueve | 80 | ? other_sport | brand=Zefira | description=Para pickleball
        Zefira Diez | 80 | ? price_of_other_products | brand=Zefira | description=EVA sole, 350 g
    """,
    "unfiled": """
        Buty Asics Sonic                     | 150  | ? unknown_noun | brand=Asics
        Buty Joma Fast 2026                  | 90   | ? unknown_noun | brand=Joma
        Torba Bullpadel Vertex 2026          | 70   | ? unknown_noun
        Bullpadel Hack 25                    | 89   | ? price_of_other_products
        Asics Resolution 2026                | 150  | ? among_other_products | brand=Asics
        Bullpadel Neuron 2025                | 240  | line
    """,
    "noun_last": """
        Asics Sonic kengät                   | 90   | ? unknown_noun | brand=Asics
        Joma Fast kengät                     | 70   | ? unknown_noun | brand=Joma
        Joma sukat                           | 8    | ? cheap | brand=Joma
        Joma Liga paita                      | 35   | ? price_of_other_products | brand=Joma
    """,
    "filed": """
        Zefira Alfa           | 60  | category | brand=Zefira | category=Rackets > Zefira
        Zefira Bravo          | 60  | category | brand=Zefira | category=Tennis > Padel > Rackets
        Zefira Charlie        | 60  | category | brand=Zefira | category=Todas as raquetes de padel
        Pala Zefira Delta     | 60  | noun | brand=Zefira | category=Gear and accessories > Zefira
        Pala Zefira Echo      | 60  | noun | brand=Zefira | category=Palas y accesorios
        Taśma Zefira          | 4   | ? unknown_noun | brand=Zefira | category=Rackets > Zefira
        Head Speed Pro 2025   | 250 | - other_sport | category=Tennis > Rackets > Head
        Pala Head Radical Pro | 150 | - other_sport | category=Pickleball > Palas
        Bullpadel Vertex 25   | 150 | - shoes | category=Padel > Shoes > Men
        Bullpadel Vertex 24   | 150 | - bag | category=Padel > Sac de raquette > Adulte
        Nox Equation 2024     | 150 | - pack | category=Palas > Packs > Nox
        Bullpadel Hack 25     | 150 | ? unknown_category | category=Padel > Obuwie
        Asics Sonic           | 150 | ? unknown_category | brand=Asics | category=Padel > Obuwie
        Joma Fast             | 150 | ? unknown_category | brand=Joma | category=Padel > Obuwie
        Zefira Foxtrot        | 60  | ? unknown_category | brand=Zefira | category=Racket sleeves
        Nox AT10 Genius 2025  | 200 | line | category=Outlet > Nox
        Bullpadel Xplo 2026   | 150 | ? unknown_category | category=Torby
        Head Coello Pro 2025  | 140 | - bag | category=Padel > Schlägertaschen
        Head Coello Team 2025 | 240 | - pack | category=Padelpaket
        Head Speed Team 2025  | 240 | - other_sport | category=Tennisracketar
        Head Speed One 2025   | 240 | - other_sport | category=Rakiety tenisowe
        Nox ML10 Pro Cup 2025 | 200 | - other_sport | category=Racchette beach
        Siux Fenix Pro 2025   | 130 | - used | category=Pre-owned rackets
        Siux Fenix Go 2025    | 130 | - used | category=Palas seminuevas
        2 x Head Speed Motion | 330 | - pack | category=Rackets > Head
    """,
    "few_others": """
        Head Boom 2025        | 200 | - other_sport | category=Squash
        Head Boom 2024        | 200 | - other_sport | category=Squash
        Head Boom 2023        | 200 | - other_sport | category=Squash
        Nox AT10 Genius 2024  | 145 | ? unknown_category | category=Laukut
    """
    + "\n".join(
        f"Head Evo Delta {year} | 200 | line | category=Mailat" for year in range(2015, 2027)
    ),
    "many_names": """
        Pala Zefira Hotel | 60 | noun | brand=Zefira | category=Rackets
    """
    + "\n".join(
        f"Adidas Drive {year} | 200 | line | category=Mailat" for year in range(2019, 2027)
    ),
    "lines_as_shoes": """
        Bullpadel Vertex 26                  | 89   | ? unknown_category | category=Obuwie
        Bullpadel Neuron 26                  | 79   | ? unknown_category | category=Obuwie
    """,
    "tennis": """
        Head Prestige 18x20                  | 200  | - other_sport
        Head Boom MP                         | 200  | - other_sport
        Wilson Clash unstrung                | 200  | - other_sport
        Head Speed Pro 2024                  | 200  | ? among_other_sports
        Babolat Pure Aero Racket             | 200  | ? among_other_sports
        Head Gravity Pro 2024 Padel Racket   | 200  | noun
    """,
}


def _listings(text):
    for line in text.strip().splitlines():
        title, price, wanted, *more = (cell.strip() for cell in line.split("|"))
        yield (
            {"sku": title, "title": title, "price": price} | dict(x.split("=") for x in more),
            wanted,
        )


def _land(workspace, feed, text, at):
    with (path := workspace.root / "feed.csv").open("w", newline="", encoding="utf-8") as file:
        columns = ["sku", "title", "price", "brand", "category", "description", "gtin"]
        writer = csv.DictWriter(file, columns)
        writer.writeheader()
        writer.writerows(row for row, _ in _listings(text))
    [run] = ingest_files(workspace, feed, path, at=at, accept=True)
    assert run.status == "landed", run.message


def _judge(workspace, published=()):
    pages = [
        {"kind": "racket", "founder_listing_id": listing["listing_id"]} for listing in published
    ]
    with trial(
        workspace, ["doubted_listings"], add={"raw.published_pages": pages}, at=LATER
    ) as connection:
        found = rows(
            connection,
            """
            select
                parts.retailer, sku, listing_id, racket_id, refusal, label,
                coalesce(racket_sign, '? ' || kinds.doubt, '- ' || kinds.kind) as verdict
            from listing_parts as parts
            join listing_kinds as kinds using (listing_id)
            join resolutions using (listing_id)
            left join doubted_listings using (listing_id)
            where is_current
            """,
        )
    return {(row["retailer"], row["sku"]): row for row in found}


@pytest.fixture(scope="module")
def shops(made_once, new_workspace):
    def make(folder):
        workspace = new_workspace(folder)
        workspace.settings_file.write_text(
            "".join(f'[feeds.{feed}]\nlocation = "feed.csv"\nmay_create = true\n' for feed in FEEDS)
        )
        for feed, text in FEEDS.items():
            _land(workspace, feed, text, FIRST_DAY)
        _judge(workspace)

    return Workspace(made_once("kinds", make))


@pytest.fixture(scope="module")
def first_day(shops):
    return _judge(shops)


@pytest.fixture
def copy(shops, tmp_path):
    return Workspace(shutil.copytree(shops.root, tmp_path / "shops"))


@pytest.mark.parametrize("feed", FEEDS)
def test_each_listing_has_its_sign_its_doubt_or_another_kind(first_day, feed):
    wanted = {row["sku"]: verdict for row, verdict in _listings(FEEDS[feed])}
    assert {sku: first_day[feed, sku]["verdict"] for sku in wanted} == wanted


def test_only_a_listing_with_a_sign_has_a_racket(first_day):
    placed = {key for key, row in first_day.items() if row["racket_id"]}
    assert placed == {key for key, row in first_day.items() if row["verdict"][0] not in "?-"}


def test_doubts_are_grouped_by_category_or_else_by_first_word(first_day):
    assert first_day["filed", "Joma Fast"]["label"] == "Padel > Obuwie"
    assert first_day["unfiled", "Buty Asics Sonic"]["label"] == "Titles that start with “buty”"
    mixed = first_day["filed", "Taśma Zefira"]
    assert mixed["label"] == "Rackets > Zefira, titles that start with “tasma”"
    assert mixed["refusal"] == "no_racket_sign"


def test_a_feed_that_turns_into_a_whole_shop_keeps_its_pages(copy, first_day):
    shoes = "\n".join(f"Buty Asics {name} | 90 | ? | brand=Asics" for name in "PQRSTUVW")
    later = f"{FEEDS['bare'].strip()}\n{shoes}\nLato Mega 2026 | 99 | ? | brand=Lato"
    _land(copy, "bare", later, LATER)
    now = _judge(copy)
    assert {key: now[key] for key in first_day} == first_day
    assert now["bare", "Lato Mega 2026"]["racket_id"] is None


def test_a_new_category_keeps_the_listing_and_a_published_page(copy, first_day):
    moves = {"Kilo 2026": "Promocje", "Storm  ": "Shoes > Men", "04 2025": "Shoes > Men"}
    refiled = "\n".join(
        line + "".join(f" | category={to}" for name, to in moves.items() if name in line)
        for line in FEEDS["bare"].strip().splitlines()
    )
    _land(copy, "bare", refiled, LATER)
    kilo, storm = ("bare", "Lato Kilo 2026"), ("bare", "Zefira Storm")
    now = _judge(copy, published=[first_day[storm]])
    assert all(now[key]["listing_id"] == row["listing_id"] for key, row in first_day.items())
    assert now[kilo] == first_day[kilo]
    assert now[storm]["racket_id"] == first_day[storm]["racket_id"]
    assert (now[storm]["verdict"], now[storm]["label"]) == ("published", "Shoes > Men")
    assert now["bare", "Bullpadel Vertex 04 2025"]["verdict"] == "- shoes"


def test_a_published_page_stays_while_it_is_in_doubt_and_is_asked_about(shops, first_day):
    shoe = "filed", "Joma Fast"
    now = _judge(shops, published=[first_day[shoe]])
    assert now[shoe]["racket_id"]
    assert now[shoe]["label"] == "Padel > Obuwie"


def test_a_rackets_barcode_places_a_listing_that_has_no_sign(copy):
    racket = "Nox ML10 2025 | 99 | line | gtin=8436567650013"
    _land(copy, "unfiled", f"{FEEDS['unfiled'].strip()}\n{racket}", LATER)
    _land(copy, "bare", f"{FEEDS['bare'].strip()}\n{racket}", LATER)
    now = _judge(copy)
    doubted = now["unfiled", "Nox ML10 2025"]
    assert (doubted["verdict"], doubted["label"]) == ("? price_of_other_products", None)
    assert doubted["racket_id"] == now["bare", "Nox ML10 2025"]["racket_id"] is not None


def test_preview_shows_what_is_in_doubt_and_what_is_no_racket(copy, cli):
    (file := copy.root / "new.csv").write_text(
        "sku,title,brand,price,category\n"
        "1,Asics Sonic,Asics,90,Padel > Kengät\n2,Joma Fast,Joma,70,Padel > Kengät\n"
        "3,Zefira Golf,Zefira,170,Palas\n4,Zefira Tour,Zefira,50,Padel > Bags > Men\n",
        encoding="utf-8",
    )
    shown = " ".join(cli("preview", file, "--may-create", workspace=copy).out.split())
    assert "1 would create a racket" in shown
    assert "Padel > Kengät, 2 listings: not rackets? Such as Asics Sonic" in shown
    assert "1 bag, such as Zefira Tour" in shown
    assert "Check that each holds rackets: Palas, 1 listing: such as Zefira Golf Nothing" in shown
