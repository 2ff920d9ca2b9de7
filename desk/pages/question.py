"""One question: both sides, and one key to answer it."""

from dataclasses import dataclass
from typing import NoReturn

from starlette.responses import Response

from desk import _moves, comparison
from desk._repeats import latest_answer_id, require_news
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
    """A question, the listings that were ticked, and the racket that stood beside them."""

    question: Question
    listing_ids: list[str]
    racket: Row | None

    @property
    def turned_down(self) -> list[tuple[str, str]]:
        """Ids and titles. A no to one candidate is a no to all, or the question would come back."""
        offered = [(each.racket_id, each.racket_title) for each in self.question.candidates]
        if not self.racket:
            return []
        beside = self.racket["racket_id"], self.racket["racket_title"]
        return offered if beside in offered else [beside]


def show(visit: Visit) -> Response:
    selection, search = Selection.of(visit), visit.query.get("q", "")
    with visit.read() as connection:
        questions = open_questions(connection)
        question = _find(connection, questions, visit.path["question_id"])
        racket = _chosen_racket(connection, question, visit.query.get("racket"))
        ours = Side(load_listings(connection, question.listing_ids))
        theirs = Side(racket_listings(connection, racket["racket_id"])) if racket else None
        found = search_rackets(connection, search, limit=10) if search.strip() else []
        seen = latest_answer_id(connection)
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
        seen=seen,
        unticked=visit.query.getlist("unticked"),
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
        replies = _replies(connection, visit, question, questions)
        summary = _summary(verdict, replies)
        if verdict == "skip":
            if any(reply.question.is_skipped for reply in replies):
                raise PadelScoutError("That question is skipped already, perhaps in another tab.")
            skipped = [reply.question.question_id for reply in replies]
            answer_id = record_answer(connection, summary, skips=skipped)
        else:
            decisions = [each for reply in replies for each in _decide(connection, verdict, reply)]
            require_news(connection, decisions, visit.form.get("seen"))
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


def _replies(
    connection: Connection, visit: Visit, question: Question, questions: list[Question]
) -> list[_Reply]:
    """The form names what the operator saw, so a build in between cannot change its meaning."""
    ticked = set(visit.form.getlist("listing"))
    if ticked - set(question.listing_ids):
        raise PadelScoutError("The question has changed since its page was shown. Open it again.")
    if not ticked and visit.form["verdict"] != "skip":
        raise PadelScoutError("Tick at least one listing.")
    listing_ids = [each for each in question.listing_ids if each in ticked]
    racket = _racket_of(connection, visit.form.get("founder", ""))
    if racket and (shown := visit.form.get("beside")) and shown != racket["racket_id"]:
        racket = find_racket(connection, shown) or _gone()
    replies = [_Reply(question, listing_ids, racket)]

    others = {each.question_id: each for each in questions if each is not question}
    for pair in visit.form.getlist("similar"):
        question_id, _, founder_id = pair.partition(":")
        if not (other := others.pop(question_id, None)):
            raise PadelScoutError("A similar question has changed or been answered. Look again.")
        replies.append(_Reply(other, other.listing_ids, _racket_of(connection, founder_id)))
    return replies


def _racket_of(connection: Connection, founder_id: str) -> Row | None:
    if not founder_id:
        return None
    found = load_listings(connection, [founder_id])
    return (found and find_racket(connection, found[0]["racket_id"])) or _gone()


def _gone() -> NoReturn:
    raise PadelScoutError("That racket has left the catalogue since its page was shown.")


def _decide(connection: Connection, verdict: str, reply: _Reply) -> list[Decision]:
    listing_ids, racket_id = reply.listing_ids, reply.question.racket_id
    if verdict == "not_racket":
        return _moves.dismiss(connection, listing_ids)
    if reply.racket and reply.racket["racket_id"] == racket_id:
        raise PadelScoutError("That is the racket that it is on. Choose another to compare with.")
    turned_down = [each for each, _ in reply.turned_down]
    if verdict == "new":
        # Else the new page would come back as a likely duplicate of those just turned down.
        apart = _moves.turn_down(connection, listing_ids[:1], turned_down)
        return _moves.found(connection, listing_ids, racket_id) + apart
    if not reply.racket:
        raise PadelScoutError("Choose another racket to compare with first.")
    if verdict == "same":
        return _moves.join(connection, listing_ids, racket_id, reply.racket["racket_id"])
    return _moves.turn_down(connection, listing_ids, turned_down)


def _summary(verdict: str, replies: list[_Reply]) -> str:
    first, *similar = replies
    named = first.racket and first.racket["racket_title"]
    if verdict == "different":
        named = " or ".join(title for _, title in first.turned_down)
    summary = _SUMMARIES[verdict].format(title=first.question.title, racket=named)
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
