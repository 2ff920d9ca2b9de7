import time

import pytest

from tests.desk.market import LISTINGS, land, texts
from warehouse.trial import trial

pytestmark = pytest.mark.slow

HISTORY = "select racket_id, sku, price, valid_from from {} where sku like '%-speed' order by all"


def test_a_merge_survives_a_build_and_a_rewording_and_its_undo_repairs_both_histories(clerk):
    def history():
        with clerk.workspace.read() as connection:
            return connection.execute(HISTORY.format("catalogue.price_history")).fetchall()

    apart = history()
    older, younger = clerk.racket["a-speed"], clerk.racket["b-speed"]
    assert [span[0] for span in apart].count(younger) == 2
    clerk.answer(f"/queue/{younger}", "same", beside="a-speed")
    clerk.answer(clerk.question("b-gravity"), "same")
    clerk.desk.submit(f"/rackets/{clerk.racket['a-hack']}/rename", name="Hack Four")
    reworded = {
        "b-speed": ("Pala de pádel HEAD Graphene 360+ Delta Elite (2023)", 170, ""),
        "b-gravity": ("GRAVITY TEAM - Head", 115, ""),
    }
    land(clerk.workspace, LISTINGS | reworded)

    page = clerk.desk.submit("/apply", back="/history")
    assert texts(page, "h1") == ["Applying your answers"]
    assert texts(clerk.desk.get("/queue"), "h1") == ["The warehouse is busy"]
    while texts(page, "h1") == ["Applying your answers"]:
        time.sleep(0.1)
        page = clerk.desk.get(page.url)
    assert texts(page, "tbody .badge") == ["applied"] * 3, page.text
    assert not texts(page, ".pending")

    assert history() == sorted((older, *span[1:]) for span in apart)
    assert clerk.select(
        "select racket_id, title from catalogue.listings where sku = 'b-gravity'"
    ) == [{"racket_id": clerk.racket["a-gravity-24"], "title": "GRAVITY TEAM - Head"}]
    assert len(texts(clerk.desk.get(f"/rackets/{younger}"), "input[name=listing]")) == 2
    assert texts(clerk.desk.get("/rackets?q=four"), "tbody a") == ["Bullpadel Hack Four 2025"]

    assert texts(clerk.desk.submit("/history/1/undo"), "tbody .badge")[-1] == "undo pending"
    with trial(clerk.workspace, ["price_history"]) as connection:
        assert connection.execute(HISTORY.format("price_history")).fetchall() == apart


def test_a_split_outranks_a_shared_barcode_and_the_id_stays_with_the_rest(clerk):
    vertex = clerk.racket["a-vertex"]
    page = clerk.desk.submit(f"/rackets/{vertex}/split", listing=clerk.listing["a-vertex"])
    assert "pending" in texts(page, "tbody .badge")
    after = clerk.rackets_after_a_build()
    assert after["a-vertex"] not in (vertex, None)
    assert after["b-vertex"] == after["g-vertex"] == vertex


def test_moving_a_founder_takes_no_other_listing_along(clerk):
    clerk.answer(f"/queue/{clerk.listing['a-vertex']}", "same", beside="a-hack")
    after = clerk.rackets_after_a_build()
    assert after["a-vertex"] == after["a-hack"]
    assert after["b-vertex"] == after["g-vertex"] not in (after["a-hack"], None)


def test_a_rename_that_makes_a_namesake_makes_both_ambiguous(clerk):
    vertex, hack = clerk.racket["a-vertex"], clerk.racket["a-hack"]
    [taken] = clerk.select("select name from catalogue.rackets where racket_id = ?", vertex)
    clerk.desk.submit(f"/rackets/{hack}/rename", name=taken["name"].upper())
    with trial(clerk.workspace, ["rackets"]) as connection:
        query = "select ambiguity from rackets where racket_id in ?"
        assert connection.execute(query, [[vertex, hack]]).fetchall() == [("has_namesake",)] * 2


def test_search_takes_words_in_any_order_a_sku_and_odd_text(clerk):
    def found(search, tab=""):
        return texts(clerk.desk.get("/rackets", params={"q": search, "tab": tab}), "tbody a")

    assert found("2024 RÁDICAL") == ["Head Radical Pro 2024"]
    assert found("b-vertex") == ["Bullpadel Vertex 04 2025"]
    assert found("viper", tab="loose") == ["Babolat Air Viper 2025"]
    assert found("%") == found("'; drop table raw.items --") == []


def test_a_preview_saves_nothing_and_tells_what_saving_does(clerk):
    # The listings that this moves are no work of the word's.
    clerk.answer(clerk.question("b-radical"), "same")
    word = {"phrase": "Zumzum", "role": "noise", "brand": "Bullpadel"}
    preview = clerk.desk.get("/words/preview", params=word)
    assert texts(preview, "tbody td")[1:] == ["unknown word", "Bullpadel Hack 04 2025"]
    assert not clerk.select("from operator.words")

    assert texts(clerk.desk.submit("/words", **word), "tbody th") == ["Zumzum"]
    assert clerk.rackets_after_a_build()["g-hack"] == clerk.racket["a-hack"]


def test_a_preview_warns_of_pages_that_would_merge(clerk):
    word = {"phrase": "360+", "role": "alias", "means": "360"}
    preview = clerk.desk.get("/words/preview", params=word)
    assert texts(preview, ".stat strong") == ["1", "1", "-1", "1"]
    assert "merges" in texts(preview, "tbody .badge")
