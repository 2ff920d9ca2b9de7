"""A shop's doubted categories, asked and answered at the desk."""

import csv
import shutil
from datetime import timedelta

import pytest

from ingest.runs import ingest_feeds
from tests.desk.market import MARKUP, Clerk, texts
from warehouse import clock
from warehouse._refresh import refresh
from warehouse.workspace import Workspace

SHOES = "Padel > Obuwie, 3 listings: not rackets?"
RANGE = "Seria Pro, 2 listings: not rackets?"
LISTINGS = {
    "racket": ("Bullpadel Vertex 2025", "Bullpadel", 250, "Palas"),
    "shoe-1": ("Bullpadel Vertex 25", "Bullpadel", 110, "Padel > Obuwie"),
    "shoe-2": ("Asics Sonic", "Asics", 90, "Padel > Obuwie"),
    "shoe-3": ("Joma Fast", "Joma", 70, "Padel > Obuwie"),
    "range-1": ("Zefira Storm", "Zefira", 80, "Seria Pro"),
    "range-2": ("Zefira Ember", "Zefira", 90, "Seria Pro"),
    "markup": ("Zefira Sock", "Zefira", 39, "Markup"),
    "trinket": ("Brelok Zefira", "Zefira", 5, ""),
}


def _land(workspace, listings, at=None):
    with (workspace.root / "shop.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["sku", "title", "brand", "price", "category"])
        writer.writerows([sku, *row] for sku, row in listings.items())
    assert [run.status for run in ingest_feeds(workspace, at=at)] == ["landed"]


@pytest.fixture
def clerk(made_once, new_workspace, tmp_path, open_desk):
    def make(folder):
        workspace = new_workspace(folder)
        workspace.settings_file.write_text('[feeds.shop]\nlocation = "shop.csv"\nmay_create = true')
        _land(workspace, LISTINGS, clock.now() - timedelta(hours=1))
        # Ingest would tidy this away, and the desk must not count on that.
        with workspace.write() as connection:
            connection.execute("update raw.items set category = ? where sku = 'markup'", [MARKUP])
        refresh(workspace)

    workspace = Workspace(shutil.copytree(made_once("categories", make), tmp_path / "shop"))
    return Clerk(workspace, open_desk(workspace))


def test_a_category_is_one_question_at_the_head_of_the_queue(clerk):
    asked = clerk.select("select topic, title from identity.questions order by rank")
    assert [row["topic"] for row in asked] == ["category"] * 3
    assert clerk.queue() == clerk.queue(tab="category") == [row["title"] for row in asked]
    assert clerk.queue()[:2] == [SHOES, RANGE]
    assert SHOES in texts(clerk.desk.get("/"), "tbody a")

    page = clerk.desk.get(clerk.question("shoe-1"))
    assert texts(page, "h1") == [SHOES]
    assert texts(page, ".listings div > span") == [
        "Bullpadel Vertex 25",
        "Asics Sonic",
        "Joma Fast",
    ]
    for path in ("/", "/queue", clerk.question("markup")):
        assert "<script>alert" not in clerk.desk.get(path).text


def test_answers_cover_later_listings_and_can_be_undone(clerk):
    assert texts(clerk.answer(clerk.question("shoe-1"), "not_rackets"), "h1") == [RANGE]
    page = clerk.answer(clerk.question("range-1"), "rackets")
    assert texts(page, ".pending a") == ["2 changes"]
    assert not {SHOES, RANGE} & set(clerk.queue())

    later = {
        "shoe-4": ("Bullpadel Hack 25", "Bullpadel", 180, "Padel > Obuwie"),
        "range-3": ("Zefira Gale", "Zefira", 70, "Seria Pro"),
        "cord": ("Cuerda para pala Zefira", "Zefira", 40, "Seria Pro"),
    }
    _land(clerk.workspace, LISTINGS | later)
    placed = {sku for sku, racket in clerk.rackets_after_a_build().items() if racket}
    assert placed == {"racket", "range-1", "range-2", "range-3"}

    clerk.desk.submit("/history/2/undo")
    assert RANGE in clerk.queue()
    assert {sku for sku, racket in clerk.rackets_after_a_build().items() if racket} == {"racket"}


def test_a_second_tab_is_told_and_records_nothing(clerk):
    path = clerk.question("shoe-1")
    clerk.desk.submit(path, verdict="not_rackets")
    for verdict in ("not_rackets", "rackets", "skip"):
        told = clerk.desk.submit(path, verdict=verdict)
        assert "answered already" in told.text
        assert "not rackets" in told.text
    assert clerk.desk.submit(clerk.question("range-1"), verdict="same").status_code == 400
    assert clerk.desk.submit("/queue/category-none", verdict="rackets").status_code == 404
    assert len(clerk.select("from operator.answers")) == 1


def test_a_skipped_category_waits_on_its_own_tab(clerk):
    for _ in range(2):
        clerk.answer(clerk.question("shoe-1"), "skip")
    assert SHOES not in clerk.queue()
    assert clerk.queue(tab="skipped") == [SHOES]
    assert len(clerk.select("from operator.answers")) == 1


@pytest.mark.parametrize(
    ("sku", "said"),
    [("racket", "Its shop files it under rackets."), ("shoe-2", "None, so it creates no racket")],
)
def test_explain_gives_the_sign_or_says_that_there_is_none(clerk, cli, sku, said):
    assert said in cli("explain", clerk.listing[sku], workspace=clerk.workspace).out
