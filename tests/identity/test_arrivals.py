"""What arrives later, or from another shop, and what it may not do to the catalogue.

A story's row is: feed, the day from which it lists it, title, the racket that it must end on or
`-` and its refusal, then other columns. A later row of one `sku` replaces the earlier. Feeds a to d
may create rackets and have run since spring; e may create, and u and v may not.
"""

import csv
from collections import defaultdict

import pytest
from stdnum import ean

from padelscout.cli import main
from warehouse.clock import now, parse_time
from warehouse.connections import rows
from warehouse.trial import trial

pytestmark = pytest.mark.slow

DAYS = {"mar": "2025-03-01", "jun": "2025-06-01", "oct": "2025-10-10", "jan": "2026-01-15"}
# Files of this day land last, once the rest is published.
BACKFILL = {"old": "2024-11-01"}

STORIES = {
    "a new undated title in the autumn or the winter may be next season's": """
        a | mar | Pala Bullpadel Vertex 04 2025 | vertex
        b | jun | Pala Bullpadel Vertex 04      | vertex
        c | oct | Pala Bullpadel Vertex 04      | - may_be_next_season
        d | jan | Pala Bullpadel Vertex 04      | - may_be_next_season
    """,
    "so may one that replaces this year's on the day": """
        a | mar | Pala Bullpadel Hack 04 2025 | hack
        b | mar | Pala Bullpadel Hack 04 2025 | hack | sku=hack
        b | oct | gone                        | hack | sku=hack
        b | oct | Pala Bullpadel Hack 04      | - may_be_next_season
    """,
    "a category for children or women is a question where they have a model of their own": """
        a | mar | Pala Head Zephyr 2025        | zephyr | gtin=71
        a | mar | Pala Head Zephyr Junior 2025 | zephyr junior
        b | jun | Pala Head Zephyr 2025        | - filed_as_variant | category=Schläger > Kinder
        c | jun | Pala Head Zephyr 2025        | zephyr | category=Raquettes > Femme
        d | jun | Pala Head Zephyr 2025        | zephyr | category=Palas > Niños | gtin=71
    """,
    "a barcode or a year settles the season": """
        a | mar | Pala Bullpadel Neuron 02 2025 | neuron | gtin=1
        b | oct | Pala Bullpadel Neuron 02      | neuron | gtin=1
        c | oct | Pala Bullpadel Neuron 02 25   | neuron
    """,
    "an autumn arrival can be next year's racket": """
        a | oct | Pala Siux Fenix Pro 6 2026 | fenix
        b | oct | Pala Siux Fenix Pro 6      | fenix
    """,
    "an undated name is not taken for the same one a season later": """
        a | mar | Pala Wilson Bela V3 | bela
        b | jun | Pala Wilson Bela V3 | bela
        c | oct | Pala Wilson Bela V3 | - may_be_next_season
    """,
    "a first run in the autumn is old stock until the brand's next season is out": """
        a | mar | Pala Lok Maxx Hype 2 2025    | maxx
        e | oct | Pala Lok Maxx Hype 2         | maxx
        a | mar | Pala Siux Electra Pro 4 2025 | electra
        e | oct | Pala Siux Electra Pro 4      | - may_be_next_season
    """,
    "a late barcode is the newcomer, however old its listing": """
        a | jun | Pala Nox ML10 Pro Cup 2025 | ml10 | gtin=2
        b | mar | Pala Nox AT10 Genius 2025  | at10 | sku=at10
        b | oct | Pala Nox AT10 Genius 2025  | at10 | sku=at10 | gtin=2
        u | jan | Pala Nox ML10              | ml10 | gtin=2
        c | mar | Pala Lato Other 2025       | other | gtin=3 | brand=Lato
        d | mar | Pala Lato Kilo 2025        | kilo | sku=kilo | brand=Lato
        d | oct | Pala Lato Kilo 2025        | kilo | sku=kilo | gtin=3 | brand=Lato
        a | jun | Pala Nox Tempo Hard 2025   | hard | gtin=18
        b | mar | Pala Nox Tempo 2025        | tempo | sku=tempo
        b | oct | Pala Nox Tempo 2025        | tempo | sku=tempo | gtin=18
    """,
    "a year that a barcode brings later unseats no undated namesake": """
        a | mar | Pala Dunlop Aero-Star Team      | aero | gtin=4
        b | mar | Pala Dunlop Aero-Star Team      | aero
        c | jun | Pala Dunlop Aero-Star Team 2025 | aero | gtin=4
    """,
    "one shop's own barcode is a question, and the others stay together": """
        u | mar | Pala Babolat Air Viper 2025 | viper
        a | mar | Pala Babolat Air Viper 2025 | viper
        b | jun | Pala Babolat Air Viper 2025 | viper | gtin=5
        c | jun | Pala Babolat Air Viper 2025 | - barcodes_differ | gtin=6
        d | jun | Pala Babolat Air Viper 2025 | viper | gtin=5
    """,
    "two barcodes in one shop are two rackets, and an older page stays": """
        a | mar | Pala Adidas Match 2025 | older
        b | jun | Pala Adidas Match 2025 | one   | gtin=7
        b | jun | Pala Adidas Match 2025 | other | gtin=8
        c | oct | Pala Adidas Match 2025 | - several_rackets
    """,
    "a title that gives a barcode another year holds up nobody else": """
        a | mar | Pala Head Gravity Pro 2024 | gravity | gtin=9
        b | mar | Pala Head Gravity Pro 2024 | gravity | gtin=9
        c | mar | Pala Head Gravity Pro 2025 | - code_on_two_years | gtin=9
        d | jun | Pala Head Gravity Pro 2024 | gravity | gtin=9
    """,
    "a title may leave out a word of its barcode's racket, and may not add one": """
        a | mar | Pala Head Radical Motion 2024        | motion | gtin=10
        b | jun | Pala Head Radical 2024               | motion | gtin=10
        u | jun | Pala Head Radical                    | motion | gtin=10
        c | jun | Pala Head Radical Motion Junior 2024 | - code_on_two_models | gtin=10
        d | oct | Pala Head Radical 2024               | plain
    """,
    "a short title that is another racket's whole name left nothing out": """
        a | mar | Pala Bullpadel Xplo 2025         | xplo
        b | mar | Pala Bullpadel Xplo Comfort 2025 | comfort | gtin=11
        c | jun | Pala Bullpadel Xplo 2025         | - code_on_two_models | gtin=11
    """,
    "a title with no colour does not lend its barcode's colour to others": """
        a | mar | Pala Adidas Drive Black 2025 | black | gtin=12
        a | mar | Pala Adidas Drive Blue 2025  | blue  | gtin=13
        b | jun | Pala Adidas Drive 2025       | black | gtin=12
        c | oct | Pala Adidas Drive 2025       | - colour_unstated
    """,
    "a barcode in an address joins, unless it is shared or contradicted": """
        a | mar | Pala Nox Equation Hard 2025 | hard | gtin=14
        u | mar | Pala Nox Equation Hard      | hard | photo=14
        b | mar | Pala Nox Equation Soft 2025 | soft | photo=14
        d | mar | Pala Nox Equation 2024      | older
        c | mar | Pala Nox Equation Hard      | - year_unstated | photo=14
        c | mar | Pala Nox Nerbo 2025         | nerbo | photo=14
    """,
    "an optional word may matter where one shop sells both forms": """
        a | mar | Pala Siux Diablo 2025            | diablo
        b | mar | Pala Siux Diablo Revolution 2025 | diablo
        a | jun | Pala Siux Diablo Revolution 2025 | - optional_word_differs
        u | mar | Pala Siux Trilogy 2025           | - optional_word_differs
        u | mar | Pala Siux Trilogy Control 2025   | - optional_word_differs
        a | mar | Pala Siux Trilogy 2025           | trilogy
    """,
    "a feed that may not create unseats nothing, whenever it is dated": """
        a | mar | Pala Joma Slam 3 2025 | slam
        u | mar | Pala Joma Slam 3      | slam
        v | old | Pala Joma Slam 3 2024 | - may_not_create
        a | mar | Pala Joma Open 2025   | open
        u | mar | Pala Joma Open 2025   | open | gtin=15
        v | old | Pala Joma Open 2025   | - barcodes_differ | gtin=16
    """,
    "older files take no published page away": """
        a | mar | Pala Varlion Bourne Black | black
        b | old | Pala Varlion Bourne       | plain
        a | mar | Pala Varlion Avant 2025   | avant | gtin=17
        b | old | Pala Varlion Avant 2024   | - code_on_two_years | gtin=17
        a | mar | Pala Varlion Maxima 2     | maxima
        b | old | Pala Varlion Maxima 2     | - both_forms_sold
        b | old | Pala Varlion Maxima 2 24  | dated
        a | mar | Pala Varlion LW Red 2025  | red
        b | jun | Pala Varlion LW Red 2025  | red
        c | old | Pala Varlion LW 2025      | colourless
    """,
}


def barcode(number):
    digits = str(841_000_000_000 + int(number))
    return digits + ean.calc_check_digit(digits)


def read(name):
    """(feed, day, the feed's row, what is wanted) for each row of a story."""
    for number, line in enumerate(STORIES[name].strip().splitlines()):
        feed, day, title, wanted, *more = (cell.strip() for cell in line.split("|"))
        row = {"sku": f"{list(STORIES).index(name)}-{number}", "title": title, "price": "199.95"}
        row |= dict(cell.split("=") for cell in more)
        if "gtin" in row:
            row["gtin"] = barcode(row["gtin"])
        if "photo" in row:
            row["image_url"] = f"https://shop.example/pala-{barcode(row.pop('photo'))}_1.jpg"
        yield feed, day, row, wanted


def land(workspace, days):
    listed = defaultdict(dict)
    for day, date in days.items():
        changed = set()
        for feed, since, row, _ in (row for name in STORIES for row in read(name)):
            if since == day:
                listed[feed][row["sku"]] = row
                changed.add(feed)
        for feed in sorted(changed):
            path = workspace.root / f"{feed}.csv"
            with path.open("w", newline="", encoding="utf-8") as file:
                writer = csv.DictWriter(
                    file, ["sku", "title", "price", "brand", "gtin", "image_url", "category"]
                )
                writer.writeheader()
                writer.writerows(row for row in listed[feed].values() if row["title"] != "gone")
            options = ["--file", path, "--at", date, "--accept", "--workspace", workspace.root]
            assert main(["ingest", feed, *map(str, options)]) == 0


def resolve(workspace, **record):
    with trial(workspace, ["resolutions"], add=record, at=parse_time("2026-02-01")) as connection:
        found = rows(
            connection,
            """select retailer, sku, listing_id, racket_id, refusal, is_founder
            from resolutions inner join listing_parts using (listing_id)""",
        )
    return {(row["retailer"], row["sku"]): row for row in found}


@pytest.fixture(scope="module")
def published(tmp_path_factory, new_workspace):
    """A workspace with the backfill landed, and the pages that it had published before that."""
    workspace = new_workspace(tmp_path_factory.mktemp("arrivals"))
    workspace.settings_file.write_text(
        "".join(
            f'[feeds.{feed}]\nlocation = "{feed}.csv"\nmay_create = {str(feed < "u").lower()}\n'
            for feed in "abcdeuv"
        )
    )
    land(workspace, DAYS)
    pages = [
        {
            "publication_id": 1,
            "path": f"rackets/{row['racket_id']}/",
            "kind": "racket",
            "racket_id": row["racket_id"],
            "founder_listing_id": row["listing_id"],
            "published_at": parse_time("2026-01-20"),
        }
        for row in resolve(workspace).values()
        if row["is_founder"]
    ]
    land(workspace, BACKFILL)
    return workspace, pages


@pytest.fixture(scope="module")
def found(published):
    workspace, pages = published
    return resolve(workspace, **{"raw.published_pages": pages})


@pytest.mark.parametrize("name", STORIES)
def test_story(found, name):
    wanted = {(feed, row["sku"]): racket for feed, _, row, racket in read(name)}
    labels = {}
    for key, racket in wanted.items():
        if not racket.startswith("-") and racket not in labels.values():
            labels.setdefault(found[key]["racket_id"], racket)
    assert {
        key: labels.get(found[key]["racket_id"], "another racket")
        if found[key]["racket_id"]
        else f"- {found[key]['refusal']}"
        for key in wanted
    } == wanted


def test_every_published_racket_is_still_there(published, found):
    assert {page["racket_id"] for page in published[1]} <= {
        row["racket_id"] for row in found.values()
    }


def test_a_page_that_may_owe_itself_to_an_undone_answer_is_not_kept(published, found):
    workspace, pages = published
    answer = {"answer_id": 1, "summary": "A slip", "source": "desk"}
    undone = resolve(
        workspace,
        **{
            "raw.published_pages": pages,
            "operator.answers": [answer | {"recorded_at": parse_time("2026-01-19")}],
            "operator.answer_undos": [
                {"undo_id": 1, "answer_id": 1, "is_undone": True, "recorded_at": now()}
            ],
        },
    )
    feed, _, row, _ = next(read("older files take no published page away"))
    assert undone[feed, row["sku"]]["refusal"] == "colour_unstated"
