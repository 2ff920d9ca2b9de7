"""Find a racket, or a listing that has none."""

from starlette.responses import Response

from desk.listings import search_loose_listings, search_rackets
from desk.visit import Visit, get

_MOST_SHOWN = 50


def show(visit: Visit) -> Response:
    search, tab = visit.query.get("q", "").strip(), visit.query.get("tab", "")
    with visit.read() as connection:
        if tab == "loose":
            found = search_loose_listings(connection, search, limit=_MOST_SHOWN)
        else:
            found = search_rackets(
                connection, search, only_ambiguous=tab == "ambiguous", limit=_MOST_SHOWN
            )
    return visit.render("rackets.html", search=search, tab=tab, found=found)


ROUTES = [get("/rackets", show)]
