"""An answer means the racket that the operator saw."""

import pytest

from desk import edits
from desk.answers import Decision, record_answer
from tests.desk.market import LISTINGS, land, texts

pytestmark = pytest.mark.slow

VERTEX = {"a-vertex", "b-vertex", "g-vertex"}
VERTEX_PAGE = "rackets/bullpadel-vertex-04-2025/"


def test_merged_rackets_part_on_undo_though_a_listing_was_split_off_since(clerk):
    clerk.merge("a-hack", "a-vertex")
    clerk.build()
    assert clerk.with_it("a-hack") == VERTEX | {"a-hack"}
    clerk.split("b-vertex")
    clerk.build()
    assert "Undone" in clerk.desk.submit("/history/1/undo").text
    clerk.build()
    assert clerk.with_it("a-hack") == {"a-hack"}
    assert clerk.with_it("a-vertex") == VERTEX - {"b-vertex"}


def test_the_merge_the_name_and_the_address_stay_when_the_first_listing_leaves(clerk):
    vertex = clerk.racket["a-vertex"]
    clerk.build()
    clerk.merge("a-hack", "a-vertex")
    clerk.split("a-vertex")
    clerk.rename("b-vertex", "Vertex Four")
    clerk.state("b-vertex", shape="round")
    clerk.build()
    assert clerk.with_it("b-vertex") == {"b-vertex", "g-vertex", "a-hack"}
    assert clerk.racket["b-vertex"] == clerk.led_to(VERTEX_PAGE) == vertex
    assert (clerk.name("b-vertex"), clerk.name("a-vertex")) == ("Vertex Four", "Vertex 04")
    assert clerk.select("select racket_id from catalogue.racket_facts") == [{"racket_id": vertex}]


def test_what_was_said_of_a_racket_does_not_follow_its_first_listing_to_another(clerk):
    vertex, hack = clerk.racket["a-vertex"], clerk.racket["a-hack"]
    clerk.build()
    clerk.rename("a-vertex", "Vertex Four")
    clerk.state("a-vertex", shape="round")
    clerk.answer(f"/queue/{clerk.listing['a-vertex']}", "same", beside="a-hack")
    clerk.build()
    assert (clerk.racket["a-vertex"], clerk.name("a-vertex")) == (hack, "Hack 04")
    assert clerk.racket["g-vertex"] == clerk.led_to(VERTEX_PAGE) == vertex
    assert clerk.name("g-vertex") == "Vertex Four"
    assert clerk.select("select racket_id from catalogue.racket_facts") == [{"racket_id": vertex}]


def test_a_listing_placed_on_a_merged_racket_stays_with_the_one_that_was_named(clerk):
    # The racket that goes is the older, whose id would once have won.
    clerk.merge("a-speed", "b-speed")
    clerk.build()
    clerk.answer(clerk.question("b-gravity"), "same", beside="a-speed")
    clerk.desk.submit("/history/1/undo")
    clerk.build()
    assert clerk.with_it("b-gravity") == {"b-gravity", "b-speed"}


@pytest.mark.parametrize(("first", "rest"), [("a-vertex", VERTEX), ("a-hack", {"a-hack"})])
def test_an_answer_holds_when_the_rackets_first_listing_is_no_racket(clerk, first, rest):
    racket_id = clerk.racket[first]
    clerk.answer(clerk.question("b-gravity"), "same", beside=first)
    clerk.answer(f"/queue/{clerk.listing[first]}", "not_racket")
    clerk.build()
    assert clerk.with_it("b-gravity") == rest - {first} | {"b-gravity"}
    assert (clerk.racket["b-gravity"], clerk.racket[first]) == (racket_id, None)


def test_an_answer_sent_from_two_tabs_is_recorded_once(clerk):
    radical = clerk.question("b-radical")
    vertex = f"/rackets/{clerk.racket['a-vertex']}"
    searched = clerk.form(radical, "different", beside="a-hack")
    tabs = [
        (f"/queue/{clerk.racket['b-speed']}", "same", "a-speed"),
        (clerk.question("b-gravity"), "skip", None),
        (f"/queue/{clerk.listing['=a-formula']}", "not_racket", None),
    ]
    forms = [(path, clerk.form(path, verdict, beside=beside)) for path, verdict, beside in tabs]
    forms += [
        (f"{vertex}/split", {"listing": clerk.listing["b-vertex"]}),
        (f"{vertex}/rename", {"name": "Vertex Four"}),
        (radical, searched),
    ]
    for path, form in forms:
        assert clerk.desk.submit(path, **form).status_code == 200, path
    forms.append((radical, searched | {"verdict": "same"}))
    for _ in ("pending", "applied"):
        for path, form in forms:
            again = clerk.desk.submit(path, **form)
            assert again.status_code in (400, 404), path
            assert texts(again, ".message")[0]
        assert len(clerk.select("from operator.answers")) == 6
        clerk.build()
    assert clerk.desk.submit("/history/1/undo").status_code == 200
    assert "undone already" in clerk.desk.submit("/history/1/undo").text
    clerk.build()
    assert clerk.with_it("b-speed") == {"b-speed"}


def test_a_merged_racket_has_the_name_and_year_of_the_one_that_stays(clerk):
    clerk.rename("a-radical-24", "Duplicate")
    clerk.state("a-radical-24", year="2023")
    clerk.merge("a-radical-24", "a-radical-25")
    clerk.build()
    query = "select racket_title from catalogue.rackets where racket_id = ?"
    assert clerk.select(query, clerk.racket["a-radical-24"]) == [
        {"racket_title": "Head Radical Pro 2025"}
    ]


def test_not_the_same_deals_with_every_candidate(clerk):
    question = clerk.question("b-gravity")
    assert "None of the 2 candidates D" in texts(clerk.desk.get(question), "button")
    clerk.answer(question, "different")
    assert "Head Gravity Team" not in clerk.queue()
    clerk.build()
    assert "Head Gravity Team" not in clerk.queue()
    assert not clerk.with_it("b-gravity") & {"a-gravity-24", "a-gravity-25"}


def test_not_that_racket_outlasts_the_listing_that_it_named(clerk):
    clerk.answer(clerk.question("g-hack"), "different", beside="a-vertex")
    clerk.split("a-vertex")
    land(clerk.workspace, LISTINGS | {"g-hack": (*LISTINGS["g-hack"][:2], "8436567650037")})
    clerk.build()
    assert "g-hack" not in clerk.with_it("b-vertex")


def test_splitting_a_merged_racket_off_again_gives_it_back_its_address(clerk):
    hack = clerk.racket["a-hack"]
    clerk.build()
    clerk.merge("a-hack", "a-vertex")
    clerk.build()
    clerk.split("a-hack")
    clerk.build()
    assert clerk.racket["a-hack"] == clerk.led_to("rackets/bullpadel-hack-04-2025/") == hack


def test_a_later_listing_joins_the_rest_when_their_only_trusted_listing_has_left(clerk):
    clerk.split("a-vertex", "b-vertex")
    land(clerk.workspace, LISTINGS | {"g-later": LISTINGS["g-vertex"]})
    clerk.build()
    assert clerk.with_it("g-later") == {"g-later", "g-vertex"}


def test_the_desk_names_the_answer_that_stands_in_an_undos_way(clerk):
    clerk.split("b-vertex")
    clerk.build()
    clerk.merge("b-vertex", "a-hack")
    refused = clerk.desk.submit("/history/1/undo")
    assert "First undo answer 2 (“Bullpadel Vertex 04 2025” is Bullpadel Hack" in refused.text
    for number in (2, 1):
        assert clerk.desk.submit(f"/history/{number}/undo").status_code == 200
    # It would merge the whole Vertex into the Hack.
    assert "First put back answer 1" in clerk.desk.submit("/history/2/redo").text


def test_undoing_a_word_names_the_answer_that_keeps_its_listings_in_place(clerk):
    clerk.desk.submit("/words", phrase="Zumzum", role="noise")
    clerk.build()
    clerk.split("a-hack")
    assert "stay as answer 2 (Split 1 listing" in clerk.desk.submit("/history/1/undo").text


def test_answers_with_no_scope_keep_their_effect_and_the_address_stays(clerk):
    first, *rest = (clerk.listing[sku] for sku in sorted(VERTEX))
    clerk.build()
    with clerk.workspace.write() as connection:
        move = [*edits.stay(rest, [first]), *edits.attach([first], clerk.listing["a-hack"])]
        record_answer(connection, "A move", decisions=move)
        merge = edits.attach([clerk.listing["a-speed"]], clerk.listing["b-speed"])
        rename = Decision("rename", clerk.listing["a-speed"], racket_name="Delta")
        record_answer(connection, "A merge", decisions=[rename, *merge])
    older = clerk.racket["a-speed"]
    clerk.build()
    assert clerk.with_it("a-vertex") == {"a-vertex", "a-hack"}
    assert clerk.with_it("b-vertex") == VERTEX - {"a-vertex"}
    assert clerk.led_to(VERTEX_PAGE) == clerk.racket["b-vertex"]
    assert (clerk.racket["b-speed"], clerk.name("b-speed")) == (older, "Delta")


def test_the_merge_page_has_no_key_that_withdraws_a_page(clerk):
    page = clerk.desk.get(f"/queue/{clerk.racket['a-vertex']}", params={"q": "hack"})
    assert not texts(page, "[data-key=x]")
    assert texts(page, "details [value=not_racket]") == ["Yes, withdraw its page"]
    assert texts(page, "[data-key='1']") == ["Bullpadel Hack 04 2025"]
