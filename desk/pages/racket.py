"""One racket: its listings, and the means to split it, rename it or state a fact of it."""

from starlette.responses import Response

from desk import _moves
from desk._facts import Fact, allowed_values, state_facts, stated_facts
from desk._family import load_family
from desk._repeats import latest_answer_id, require_news
from desk.answers import Decision, record_answer
from desk.history import pending_answer_ids, read_answers
from desk.listings import racket_listings, require_racket
from desk.questions import open_questions
from desk.visit import Visit, get, post
from warehouse.connections import rows
from warehouse.errors import PadelScoutError
from warehouse.wording import counted


def show(visit: Visit) -> Response:
    with visit.read() as connection:
        racket = require_racket(connection, visit.path["racket_id"])
        listings = racket_listings(connection, racket["racket_id"])
        answers = read_answers(connection, about=[row["listing_id"] for row in listings])
        pending = pending_answer_ids(connection)
        family = load_family(connection, racket["racket_id"])
        seen = latest_answer_id(connection)
        allowed = allowed_values(connection)
        stated = {f["attribute"]: f["value"] for f in stated_facts(connection, racket["racket_id"])}
        query = "from catalogue.specifications where racket_id = ? and not is_operators"
        by_shops = {row["attribute"]: row for row in rows(connection, query, [racket["racket_id"]])}
        questions = [
            question
            for question in open_questions(connection)
            if racket["racket_id"]
            in [question.racket_id, *(each.racket_id for each in question.candidates)]
        ]
    return visit.render(
        "racket.html",
        racket=racket,
        listings=listings,
        answers=answers,
        pending=pending,
        seen=seen,
        family=family,
        questions=questions,
        allowed=allowed,
        stated=stated,
        by_shops=by_shops,
    )


def split(visit: Visit) -> Response:
    ticked = set(visit.form.getlist("listing"))
    with visit.write() as connection:
        racket = require_racket(connection, visit.path["racket_id"])
        held = [row["listing_id"] for row in racket_listings(connection, racket["racket_id"])]
        if ticked - set(held):
            raise PadelScoutError("The racket has changed since its page was shown. Open it again.")
        leaving = [each for each in held if each in ticked]
        if not leaving or not _moves.staying(connection, racket["racket_id"], leaving):
            raise PadelScoutError("Tick the listings that are another racket: some, but not all.")
        summary = f"Split {counted(len(leaving), 'listing')} from {racket['racket_title']}"
        decisions = _moves.found(connection, leaving, racket["racket_id"])
        require_news(connection, decisions, visit.form.get("seen"))
        answer_id = record_answer(connection, summary, decisions=decisions)
    return visit.redirect(f"/rackets/{racket['racket_id']}", f"{summary}.", undo=answer_id)


def rename(visit: Visit) -> Response:
    name = " ".join(visit.form.get("name", "").split())
    with visit.write() as connection:
        racket = require_racket(connection, visit.path["racket_id"])
        speaker = _moves.speaker(connection, racket["racket_id"])
        decision = Decision("rename", speaker, racket_name=name)
        require_news(connection, [decision], visit.form.get("seen"))
        summary = f"Renamed {racket['racket_title']} to “{name}”"
        answer_id = record_answer(connection, summary, decisions=[decision])
    return visit.redirect(f"/rackets/{racket['racket_id']}", f"{summary}.", undo=answer_id)


def _state(visit: Visit) -> Response:
    racket_id = visit.path["racket_id"]
    with visit.write() as connection:
        require_racket(connection, racket_id)
        # Only what was changed on the page, so that a year it already has is not checked again.
        facts = [
            Fact(racket_id, name, visit.form[name].strip() or None)
            for name in allowed_values(connection)
            if name in visit.form and visit.form[name] != visit.form.get(f"was_{name}", "")
        ]
        answer_id, summary = state_facts(connection, facts) or (None, "Nothing was changed")
    return visit.redirect(f"/rackets/{racket_id}", f"{summary}.", undo=answer_id)


ROUTES = [
    get("/rackets/{racket_id}", show),
    post("/rackets/{racket_id}/split", split),
    post("/rackets/{racket_id}/rename", rename),
    post("/rackets/{racket_id}/facts", _state),
]
