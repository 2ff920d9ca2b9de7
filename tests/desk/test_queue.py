import pytest

from tests.desk.market import texts

pytestmark = pytest.mark.slow

RADICAL = "Pala Head Radical Pro"


def test_listings_that_one_answer_settles_are_one_question(clerk):
    sku = {listing_id: sku for sku, listing_id in clerk.listing.items()}
    asked = [
        sorted(sku[each] for each in row["listing_ids"])
        for row in clerk.select("select listing_ids from identity.questions order by rank")
    ]
    assert asked[0] == ["b-radical", "g-radical"]
    # One title at one shop, told apart by barcodes.
    assert ["b-equation-1"] in asked
    assert ["b-equation-2"] in asked
    assert ["b-gravity"] in asked
    assert not any({"g-dropped", "g-unsold"} & set(skus) for skus in asked)
    assert len(clerk.queue(tab="duplicate")) == 1
    assert clerk.queue(brand="Nox") == ["Nox Equation"] * 2


def test_a_question_marks_what_differs_and_offers_the_nearer_price_first(clerk):
    page = clerk.desk.get(clerk.question("b-radical"))
    assert texts(page, ".side h2") == [RADICAL, "Head Radical Pro 2024"]
    assert texts(page, ".listings mark") == ["2024"]
    assert "One side states no year" in texts(page, ".badge")
    assert texts(clerk.desk.get(clerk.question("g-hack")), ".listings mark") == ["Zumzum"]


def test_the_week_counts_each_offer_whose_price_fell(clerk):
    [live] = clerk.select("select count(*) as offers from catalogue.offers where status = 'live'")
    assert f"{live['offers']} down, 0 up" in texts(clerk.desk.get("/"), "main")[0]


def test_a_distant_price_is_a_warning(clerk):
    near = clerk.desk.get(clerk.question("b-radical"))
    far = clerk.desk.get(
        clerk.question("b-radical"), params={"racket": clerk.racket["a-radical-25"]}
    )
    assert not any("apart" in badge for badge in texts(near, ".answer-bar .badge"))
    assert "Prices 1.7 times apart" in texts(far, ".answer-bar .badge")


def test_an_answer_shows_at_once_and_an_undo_leaves_nothing_pending(clerk):
    following = clerk.answer(clerk.question("b-radical"), "same")
    assert texts(following, "h1") == ["Which racket is this?"]
    assert texts(following, ".pending a") == ["1 change"]
    assert RADICAL not in clerk.queue()
    assert texts(clerk.desk.get("/history"), "tbody .badge") == ["pending"]
    assert texts(clerk.desk.get("/history/1"), "tbody .badge") == ["pending", "same", "same"]

    history = clerk.desk.submit("/history/1/undo")
    assert texts(history, "tbody .badge") == ["undone"]
    assert not texts(history, ".pending")
    assert RADICAL in clerk.queue()

    clerk.desk.submit("/history/1/redo")
    assert RADICAL not in clerk.queue()


def test_each_verdict_does_what_its_button_says(clerk):
    clerk.answer(clerk.question("b-radical"), "same", beside="a-radical-25")
    clerk.answer(clerk.question("b-equation-1"), "new")
    clerk.answer(clerk.question("g-hack"), "not_racket")
    clerk.answer(clerk.question("b-gravity"), "different")

    after = clerk.rackets_after_a_build()
    assert after["b-radical"] == after["g-radical"] == clerk.racket["a-radical-25"]
    assert after["b-equation-1"] not in {None, *clerk.racket.values()}
    assert after["g-hack"] is None
    assert after["b-gravity"] != clerk.racket["a-gravity-24"]


def test_a_listing_that_is_not_ticked_stays_a_question(clerk):
    page = clerk.answer(clerk.question("b-radical"), "same", listing=clerk.listing["b-radical"])
    assert str(page.url).endswith(clerk.question("b-radical"))
    assert texts(page, ".side small")[0] == "1 listing to place"


def test_similar_questions_are_one_answer_each_against_its_own_candidate(clerk):
    question = clerk.question("b-radical")
    similar = f"{clerk.question('b-gravity').split('/')[-1]}:{clerk.listing['a-gravity-24']}"
    assert f'value="{similar}"' in clerk.desk.get(question).text
    clerk.answer(question, "same", similar=similar)

    decided = clerk.select("select answer_id, listing_id, other_listing_id from operator.decisions")
    assert {tuple(row.values()) for row in decided} == {
        (1, clerk.listing[sku], clerk.listing[other])
        for sku, other in [
            ("b-radical", "a-radical-24"),
            ("g-radical", "a-radical-24"),
            ("b-gravity", "a-gravity-24"),
        ]
    }


def test_a_skipped_question_steps_aside_and_needs_no_build(clerk):
    following = clerk.answer(clerk.question("b-radical"), "skip")
    assert not texts(following, ".pending")
    assert RADICAL not in clerk.queue()
    assert clerk.queue(tab="skipped") == [RADICAL]
    clerk.desk.submit("/history/1/undo")
    assert clerk.queue()[0] == RADICAL


def test_a_form_that_makes_no_sense_saves_nothing(clerk):
    question, vertex = clerk.question("b-radical"), f"/rackets/{clerk.racket['a-vertex']}"
    whole = [clerk.listing[sku] for sku in ("a-vertex", "b-vertex", "g-vertex")]
    refusals = [
        (clerk.answer(question, "maybe"), "Choose an answer"),
        (clerk.answer(question, "same", listing=[]), "Tick at least one"),
        (clerk.answer(question, "same", listing=clerk.listing["a-hack"]), "has changed"),
        (clerk.answer(question, "same", founder=""), "Choose another racket"),
        (clerk.answer(question, "same", founder="gone"), "has left the catalogue"),
        (clerk.answer(question, "same", similar="gone:"), "has changed"),
        (clerk.answer(f"/queue/{whole[1]}", "different", beside="a-vertex"), "that it is on"),
        (clerk.desk.submit(f"{vertex}/split", listing=whole), "some, but not all"),
        (clerk.desk.submit(f"{vertex}/rename", name="  "), "needs the racket's name"),
        (clerk.desk.submit(f"{vertex}/rename", name="x" * 121), "at most 120"),
        (clerk.desk.submit("/words", phrase="?", role="noise"), "a letter or a digit"),
        (clerk.desk.submit("/words", phrase="hyb", role="alias"), "what the word means"),
        (clerk.desk.submit("/words", phrase="x", role="noise", brand="Nix"), "No listing has"),
        (clerk.desk.submit("/history/7/undo"), "no answer 7"),
    ]
    for reply, told in refusals:
        assert reply.status_code == 400, told
        assert told in texts(reply, ".message")[0]
    assert not clerk.select("from operator.answers")
    for path in ("/queue/gone", "/rackets/gone", "/history/7", "/history/" + "9" * 50):
        assert clerk.desk.get(path).status_code == 404


def test_a_form_sent_twice_is_saved_once(clerk):
    form = {"verdict": "new", "listing": clerk.listing["b-gravity"]}
    replies = [clerk.desk.submit(clerk.question("b-gravity"), **form) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200, 404]
    assert len(clerk.select("from operator.answers")) == 1


def test_an_answer_that_finds_the_warehouse_busy_can_be_sent_again(clerk):
    question = clerk.question("b-gravity")
    with clerk.workspace.write():
        busy = clerk.desk.submit(question, verdict="new", listing=clerk.listing["b-gravity"])
    assert busy.status_code == 503
    assert "not saved yet" in busy.text
    assert f'name="listing" value="{clerk.listing["b-gravity"]}"' in busy.text
    assert not clerk.select("from operator.answers")


def test_the_home_page_counts_the_week(clerk):
    live = sum(1 for racket_id in clerk.racket.values() if racket_id)
    figures = texts(clerk.desk.get("/"), ".stat dd")
    assert figures[1:3] == [f"{live} {live} new, 0 ended", f"{live} {live} down, 0 up"]
    assert figures[3].startswith(f"{len(clerk.queue())} ")
