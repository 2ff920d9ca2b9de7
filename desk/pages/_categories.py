"""One category of a shop's: a sample of it, and one key to say whether it holds rackets."""

from starlette.responses import Response

from desk import _categories
from desk.listings import Row
from desk.pages.queue import Selection
from desk.visit import NotFoundError, Visit, get, post
from warehouse.connections import Connection
from warehouse.errors import PadelScoutError

_PREFIX = "category-"
_VERDICTS = ("not_rackets", "rackets", "skip")


def _show(visit: Visit) -> Response:
    question_id = _PREFIX + visit.path["key"]
    with visit.read() as connection:
        if earlier := _categories.earlier_answer(connection, question_id):
            raise NotFoundError(_answered_already(earlier))
        category = _require(connection, question_id)
        samples = _categories.sample_listings(connection, question_id)
        reasons = _categories.doubt_reasons(connection, question_id)
    return visit.render(
        "category.html",
        category=category,
        samples=samples,
        reasons=reasons,
        selection=Selection.of(visit),
    )


def _answer(visit: Visit) -> Response:
    question_id, verdict = _PREFIX + visit.path["key"], visit.form.get("verdict", "")
    if verdict not in _VERDICTS:
        raise PadelScoutError(f"Choose an answer: {', '.join(_VERDICTS)}.")
    with visit.write() as connection:
        if earlier := _categories.earlier_answer(connection, question_id):
            raise PadelScoutError(_answered_already(earlier))
        category = _require(connection, question_id)
        answer_id, summary = (
            _categories.skip_category(connection, category)
            if verdict == "skip"
            else _categories.answer_category(connection, category, is_racket=verdict == "rackets")
        )
        following = _categories.open_categories(connection)
    selection = Selection.of(visit)
    onward = selection.link(following[0]["question_id"]) if following else selection.link(tab="")
    return visit.redirect(onward, f"{summary}.", undo=answer_id)


def _require(connection: Connection, question_id: str) -> Row:
    if not (category := _categories.find_category(connection, question_id)):
        raise NotFoundError("That category is no longer in doubt.")
    return category


def _answered_already(summary: str) -> str:
    return f"That has been answered already. {summary}. To change it, undo it in History."


ROUTES = [get(f"/queue/{_PREFIX}{{key}}", _show), post(f"/queue/{_PREFIX}{{key}}", _answer)]
