"""Every answer, with its undo. It reads only the record, so it works after a failed build."""

from starlette.responses import Response

from desk.answers import set_undone
from desk.history import pending_answer_ids, read_answers, read_decisions
from desk.visit import NotFoundError, Visit, get, post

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
    return _set_undone(visit, True, "Undone")


def redo(visit: Visit) -> Response:
    return _set_undone(visit, False, "Put back")


def _set_undone(visit: Visit, is_undone: bool, label: str) -> Response:
    with visit.write(needs_build=False) as connection:
        summary = set_undone(connection, visit.path["answer_id"], is_undone)
    return visit.redirect(visit.form.get("back", "/history"), f"{label}: {summary}.")


ROUTES = [
    get("/history", show),
    get("/history/before/{before:int}", show),
    get("/history/{answer_id:int}", show_answer),
    post("/history/{answer_id:int}/undo", undo),
    post("/history/{answer_id:int}/redo", redo),
]
