"""One question: both sides, and one key to answer it."""

from dataclasses import dataclass

from starlette.responses import Response

from desk import comparison, edits
from desk.answers import Decision, record_answer
from desk.comparison import Side
from desk.listings import (
    Row,
    find_racket,
    load_listings,
    racket_listings,
    require_racket,
    search_rackets,
)
from desk.pages.queue import Selection
from desk.questions import Question, open_questions, similar_questions, still_open
from desk.visit import NotFoundError, Visit, get, post
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError
from warehouse.wording import counted

_MOST_SIMILAR = 25
_SUMMARIES = {
    "same": "“{title}” is {racket}",
    "different": "“{title}” is not {racket}",
    "new": "“{title}” is a new racket",
    "not_racket": "“{title}” is not a racket",
    "skip": "Skipped “{title}”",
}


@dataclass(frozen=True)
class _Reply:
    """A question, the listings that were ticked, and the founder of the racket beside them."""

    question: Question
    listing_ids: list[str]
    founder_id: str


def show(visit: Visit) -> Response:
    selection, search = Selection.of(visit), visit.query.get("q", "")
    with visit.read() as connection:
        questions = open_questions(connection)
        question = _find(connection, questions, visit.path["question_id"])
        racket = _chosen_racket(connection, question, visit.query.get("racket"))
        ours = Side(load_listings(connection, question.listing_ids))
        theirs = Side(racket_listings(connection, racket["racket_id"])) if racket else None
        found = search_rackets(connection, search, limit=10) if search.strip() else []
        explained = rows(
            connection,
            "select explanation from seeds.refusals where refusal = ?",
            [question.refusal],
        )
    picked = [each.question_id for each in selection.pick(questions)]
    return visit.render(
        "question.html",
        question=question,
        selection=selection,
        place=picked.index(question.question_id) + 1 if question.question_id in picked else None,
        total=len(picked),
        explanation=explained[0]["explanation"] if explained else None,
        racket=racket,
        ours=ours,
        theirs=theirs,
        marked=comparison.marked,
        link_name=comparison.link_name,
        price_gap=comparison.price_gap,
        signs=list(comparison.signs(ours, theirs)) if theirs else [],
        search=search,
        found=[each for each in found if each["racket_id"] != question.racket_id],
        similar=similar_questions(question, questions)[:_MOST_SIMILAR] if question.rank else [],
    )


def answer(visit: Visit) -> Response:
    verdict = visit.form.get("verdict", "")
    if verdict not in _SUMMARIES:
        raise PadelScoutError(f"Choose an answer: {', '.join(_SUMMARIES)}.")
    with visit.write() as connection:
        questions = open_questions(connection)
        question = _find(connection, questions, visit.path["question_id"])
        replies = _replies(visit, question, questions)
        summary = _summary(connection, verdict, replies)
        if verdict == "skip":
            skipped = [reply.question.question_id for reply in replies]
            answer_id = record_answer(connection, summary, skips=skipped)
        else:
            decisions = _leave_racket(connection, verdict, replies[0])
            decisions += [each for reply in replies for each in _decide(verdict, reply)]
            answer_id = record_answer(connection, summary, decisions=decisions)
        remaining = still_open(connection, questions)
    onward = _onward(question, Selection.of(visit), remaining, may_stay=verdict != "skip")
    return visit.redirect(onward, f"{summary}.", undo=answer_id)


def _find(connection: Connection, questions: list[Question], wanted: str) -> Question:
    """The id of any racket or listing will do too, so that the operator can act unasked."""
    for question in questions:
        if question.question_id == wanted:
            return question
    if racket := find_racket(connection, wanted):
        listing_ids = [
            row["listing_id"] for row in racket_listings(connection, racket["racket_id"])
        ]
        return Question(
            wanted, "duplicate", racket["racket_title"], listing_ids, racket_id=racket["racket_id"]
        )
    if found := load_listings(connection, [wanted]):
        facts = {key: found[0][key] for key in ("title", "racket_id", "refusal")}
        return Question(wanted, "listing", listing_ids=[wanted], **facts)
    raise NotFoundError("That question has been answered, or a build has changed it.")


def _chosen_racket(connection: Connection, question: Question, asked: str | None) -> Row | None:
    racket_id = asked or next((each.racket_id for each in question.candidates), None)
    return require_racket(connection, racket_id) if racket_id else None


def _replies(visit: Visit, question: Question, questions: list[Question]) -> list[_Reply]:
    """The form names what the operator saw, so a build in between cannot change its meaning."""
    ticked = set(visit.form.getlist("listing"))
    if ticked - set(question.listing_ids):
        raise PadelScoutError("The question has changed since its page was shown. Open it again.")
    if not ticked and visit.form["verdict"] != "skip":
        raise PadelScoutError("Tick at least one listing.")
    listing_ids = [each for each in question.listing_ids if each in ticked]
    replies = [_Reply(question, listing_ids, visit.form.get("founder", ""))]

    others = {each.question_id: each for each in questions if each is not question}
    for pair in visit.form.getlist("similar"):
        question_id, _, founder_id = pair.partition(":")
        if not (other := others.pop(question_id, None)):
            raise PadelScoutError("A similar question has changed or been answered. Look again.")
        replies.append(_Reply(other, other.listing_ids, founder_id))
    return replies


def _decide(verdict: str, reply: _Reply) -> list[Decision]:
    if verdict == "not_racket":
        return edits.dismiss(reply.listing_ids)
    if verdict == "new":
        # Else the new page would come back as a likely duplicate of the one just turned down.
        apart = (
            edits.keep_apart(reply.listing_ids[:1], reply.founder_id) if reply.founder_id else []
        )
        return edits.found(reply.listing_ids) + apart
    if not reply.founder_id:
        raise PadelScoutError("Choose another racket to compare with first.")
    act = edits.attach if verdict == "same" else edits.keep_apart
    return act(reply.listing_ids, reply.founder_id)


def _leave_racket(connection: Connection, verdict: str, reply: _Reply) -> list[Decision]:
    """Listings that joined a racket through the one that leaves would else follow it."""
    if not reply.question.racket_id:
        return []
    held = [row["listing_id"] for row in racket_listings(connection, reply.question.racket_id)]
    if reply.founder_id in held:
        raise PadelScoutError("That is the racket that it is on. Choose another to compare with.")
    staying = [each for each in held if each not in reply.listing_ids]
    return edits.stay(staying, reply.listing_ids) if staying and verdict != "different" else []


def _summary(connection: Connection, verdict: str, replies: list[_Reply]) -> str:
    founder_ids = {reply.founder_id for reply in replies} - {""}
    names = dict(
        connection.execute(
            """
            select listing_id, racket_title
            from catalogue.offers join catalogue.rackets using (racket_id)
            where listing_id in (select unnest(?::varchar[]))
            """,
            [list(founder_ids)],
        ).fetchall()
    )
    if founder_ids - names.keys():
        raise PadelScoutError("That racket has left the catalogue since its page was shown.")
    first, *similar = replies
    summary = _SUMMARIES[verdict].format(
        title=first.question.title, racket=names.get(first.founder_id)
    )
    return f"{summary}, and likewise {counted(len(similar), 'other')}" if similar else summary


def _onward(
    answered: Question, selection: Selection, remaining: list[Question], *, may_stay: bool
) -> str:
    if not answered.rank:
        return f"/rackets/{answered.racket_id}" if answered.racket_id else "/rackets"
    first_rank = answered.rank if may_stay else answered.rank + 1
    following = (each.question_id for each in selection.pick(remaining) if each.rank >= first_rank)
    return selection.link(next(following, ""))


ROUTES = [get("/queue/{question_id}", show), post("/queue/{question_id}", answer)]
