"""The desk's pages, and the way to them."""

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from desk.builder import Builder
from desk.guard import Guard
from desk.pages import (
    _categories,
    _guides,
    _prices,
    _reader_words,
    apply,
    eligibility,
    evidence,
    history,
    home,
    photos,
    question,
    queue,
    racket,
    rackets,
    releases,
    watch,
    words,
)
from desk.visit import Desk, Visit
from warehouse.workspace import Workspace

ROUTES = [
    *home.ROUTES,
    *queue.ROUTES,
    # Before the other questions, whose route would take these addresses too.
    *_categories.ROUTES,
    *question.ROUTES,
    *_prices.ROUTES,
    *rackets.ROUTES,
    *racket.ROUTES,
    *watch.ROUTES,
    *words.ROUTES,
    *_reader_words.ROUTES,
    *releases.ROUTES,
    *_guides.ROUTES,
    *history.ROUTES,
    *eligibility.ROUTES,
    *evidence.ROUTES,
    *apply.ROUTES,
    *photos.ROUTES,
]

NAVIGATION = [
    ("This week", "/"),
    ("Queue", "/queue"),
    ("Prices", "/prices"),
    ("Rackets", "/rackets"),
    ("Words", "/words"),
    ("Watch", "/watch"),
    ("Eligibility", "/eligibility"),
    ("Evidence", "/evidence"),
    ("Releases", "/releases"),
    ("Guides", "/guides"),
    ("History", "/history"),
]


def create_app(workspace: Workspace) -> Starlette:
    app = Starlette(
        routes=[*ROUTES, Mount("/static", StaticFiles(packages=[("desk", "static")]))],
        middleware=[Middleware(Guard)],
        exception_handlers={404: _not_found, 500: _fault},
    )
    app.state.desk = Desk(workspace, NAVIGATION, Builder(workspace), workspace.settings().site.url)
    return app


def _not_found(request: Request, _: Exception) -> Response:
    reason = "The desk has no page at this address."
    return Visit(request).render("refused.html", 404, heading="Not found", reason=reason)


def _fault(request: Request, _: Exception) -> Response:
    reason = "The desk's terminal has the details. After an upgrade, run `padelscout build` first."
    return Visit(request).render("refused.html", 500, heading="The page failed", reason=reason)
