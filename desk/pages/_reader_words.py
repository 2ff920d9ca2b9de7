"""The words by which pages and descriptions are read."""

from starlette.responses import Response

from desk._reader_words import meanings, preview, reader_word, taught_words, teach
from desk.history import pending_answer_ids
from desk.visit import Visit, get, post


def _show(visit: Visit) -> Response:
    phrase, key = visit.query.get("phrase", ""), visit.query.get("means", "")
    with visit.read() as connection:
        word = reader_word(connection, phrase, key) if "means" in visit.query else None
        compare = preview(connection, word) if word else None
        choices, taught = meanings(connection), taught_words(connection)
        pending = pending_answer_ids(connection)
    return visit.render(
        "reader_words.html",
        phrase=phrase,
        key=key,
        meanings=choices,
        word=word,
        preview=compare and compare(),
        taught=taught[::-1],
        pending=pending,
    )


def _save(visit: Visit) -> Response:
    with visit.write() as connection:
        word = reader_word(connection, visit.form.get("phrase", ""), visit.form.get("means", ""))
        answer_id, summary = teach(connection, word)
    return visit.redirect("/words/reader", f"{summary}.", undo=answer_id)


ROUTES = [get("/words/reader", _show), post("/words/reader", _save)]
