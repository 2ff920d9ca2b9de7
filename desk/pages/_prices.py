"""Prices that count for nothing until someone confirms them."""

from starlette.responses import Response

from desk._prices import answer_prices, doubted_prices, past_prices
from desk.listings import require_racket
from desk.visit import Visit, get, post

_MOST_SHOWN = 200


def _show(visit: Visit) -> Response:
    with visit.read() as connection:
        questions = doubted_prices(connection)
    return visit.render("prices.html", questions=questions[:_MOST_SHOWN], total=len(questions))


def _show_racket(visit: Visit) -> Response:
    with visit.read() as connection:
        racket = require_racket(connection, visit.path["racket_id"])
        prices = past_prices(connection, racket["racket_id"])
    return visit.render("racket_prices.html", racket=racket, prices=prices)


def _answer(visit: Visit) -> Response:
    is_right = "right" in visit.form
    keys = visit.form.getlist("right" if is_right else "slip")
    with visit.write() as connection:
        answer_id, summary = answer_prices(connection, keys, is_right=is_right)
    return visit.redirect(visit.form.get("back", "/prices"), f"{summary}.", undo=answer_id)


ROUTES = [
    get("/prices", _show),
    get("/prices/{racket_id}", _show_racket),
    post("/prices", _answer),
]
