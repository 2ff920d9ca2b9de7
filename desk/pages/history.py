"""Every answer, with its undo. It reads only the record, so it works after a failed build."""

from collections.abc import Callable

from starlette.responses import Response

from desk import _undoing
from desk.history import pending_answer_ids, read_answers, read_decisions
from desk.visit import NotFoundError, Visit, get, post
from warehouse.connections import Connection

_PAGE_SIZE = 100


def show(visit: Visit) -> Response:
    with visit.read(needs_build=False) as connection:
        answers = read_answers(connection, before=visit.path.get("before"), limit=_PAGE_SIZE + 1)
        pending = pending_answer_ids(connection)
    return visit.render(
        "history.html",
        answers=answers[:_PAGE_SIZE],
        has_older=len(answers) > _PAGE_SIZE,
        pending=pending,
    )


def show_answer(visit: Visit) -> Response:
    answer_id = visit.path["answer_id"]
    with visit.read() as connection:
        answers = read_answers(connection, before=answer_id + 1, limit=1)
        if not answers or answers[0]["answer_id"] != answer_id:
            raise NotFoundError(f"There is no answer {answer_id}.")
        decisions = read_decisions(connection, answer_id)
        pending = pending_answer_ids(connection)
    return visit.render("answer.html", answers=answers, decisions=decisions, pending=pending)


def undo(visit: Visit) -> Response:
    return _change(visit, _undoing.undo)


def redo(visit: Visit) -> Response:
    return _change(visit, _undoing.redo)


def _change(visit: Visit, act: Callable[[Connection, int], str]) -> Response:
    with visit.write(needs_build=False) as connection:
        told = act(connection, visit.path["answer_id"])
    return visit.redirect(visit.form.get("back", "/history"), told)


ROUTES = [
    get("/history", show),
    get("/history/before/{before:int}", show),
    get("/history/{answer_id:int}", show_answer),
    post("/history/{answer_id:int}/undo", undo),
    post("/history/{answer_id:int}/redo", redo),
]
