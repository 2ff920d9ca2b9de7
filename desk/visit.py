"""What a page is given: one request, and brief use of the warehouse."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote, urlsplit

import duckdb
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import ImmutableMultiDict
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Match, Route

from desk._forms import put_back
from desk._sitting import Sitting
from desk.builder import Builder
from desk.formats import FILTERS
from desk.history import pending_answer_ids
from warehouse.builds import LastBuild, last_build
from warehouse.connections import Connection
from warehouse.errors import PadelScoutError, WarehouseBusyError
from warehouse.workspace import Workspace

# Long enough to outlast another program's brief use, and no longer: a person is waiting.
PATIENCE_SECONDS = 2.0
_LARGEST_ID = 2**31 - 1

_templates = Environment(
    loader=PackageLoader("desk"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(FILTERS)


class NotFoundError(PadelScoutError):
    """The address names something that is not there."""


class _UnbuiltError(PadelScoutError):
    """The derived tables are missing, or a mixture of two builds."""


@dataclass(frozen=True)
class Notice:
    """Shown once, on the next page. Its button takes back `undo`, and returns to `back`."""

    text: str
    # An answer's id, or else the address that undoes the change.
    undo: int | str | None
    back: str


@dataclass
class Desk:
    """What lasts between requests. It serves one person, and holds no connection."""

    workspace: Workspace
    navigation: Sequence[tuple[str, str]]
    builder: Builder
    site_url: str | None
    token: str = field(default_factory=secrets.token_urlsafe)
    notice: Notice | None = None
    _sitting: Sitting = field(default_factory=Sitting)


class Visit:
    def __init__(self, request: Request, fields: Sequence[tuple[str, str]] = ()) -> None:
        self.desk: Desk = request.app.state.desk
        self.workspace = self.desk.workspace
        self.path = request.path_params
        self.query = request.query_params
        self.form: ImmutableMultiDict[str, str] = ImmutableMultiDict(list(fields))
        self._request = request
        self._build: LastBuild | None = None
        self._pending_count = 0
        self._form_error: str | None = None

    @contextmanager
    def read(self, *, needs_build: bool = True) -> Iterator[Connection]:
        """A page that reads only the record passes `needs_build=False`, and always works."""
        self._require_no_build()
        with self.workspace.read(patience=PATIENCE_SECONDS) as connection:
            self._look_around(connection, needs_build)
            self._pending_count = len(pending_answer_ids(connection))
            yield connection

    @contextmanager
    def write(self, *, needs_build: bool = True) -> Iterator[Connection]:
        """One transaction."""
        self._require_no_build()
        with self.workspace.write(patience=PATIENCE_SECONDS) as connection:
            self._look_around(connection, needs_build)
            yield connection

    def render(self, template: str, /, status_code: int = 200, **context: Any) -> Response:
        notice, self.desk.notice = self.desk.notice, None
        url = self._request.url
        frame = {
            "workspace_name": self.workspace.root.name,
            "navigation": self.desk.navigation,
            "section": "/" + url.path.split("/")[1],
            "here": url.path + (f"?{url.query}" if url.query else ""),
            "token": self.desk.token,
            "notice": notice,
            "form_error": self._form_error,
            "build": self._build,
            "pending_count": self._pending_count,
            "site_url": self.desk.site_url,
        }
        page = _templates.get_template(template).render(context, frame=frame)
        return HTMLResponse(page, status_code)

    def redirect(self, path: str, notice: str = "", *, undo: int | str | None = None) -> Response:
        """`path` may come from a form, so it leads nowhere but to the desk."""
        if notice:
            self.desk.notice = Notice(notice, undo, back=self.form.get("back", path))
        is_local = path.startswith("/") and not path.startswith(("//", "/\\"))
        return RedirectResponse(path if is_local else "/", status_code=303)

    def _require_no_build(self) -> None:
        if self.desk.builder.is_running:
            raise WarehouseBusyError("The desk is applying your answers, which takes a build.")

    def _look_around(self, connection: Connection, needs_build: bool) -> None:
        self._build = last_build(connection)
        # Only warn of a partial build: the user selected those models on purpose.
        if needs_build and self._build.state not in ("passed", "partial"):
            raise _UnbuiltError(self._build.trouble)


Page = Callable[[Visit], Response]


class _PageRoute(Route):
    """Keeps its page, which a refused form is shown on again."""

    def __init__(self, path: str, page: Page) -> None:
        def endpoint(request: Request) -> Response:
            return _answer(page, Visit(request))

        super().__init__(path, endpoint, methods=["GET"])
        self.page = page


def get(path: str, page: Page) -> Route:
    """A route that changes nothing."""
    return _PageRoute(path, page)


def post(path: str, page: Page) -> Route:
    """A route that changes something. Its form must hold the token that `ui.post` puts there."""

    async def endpoint(request: Request) -> Response:
        async with request.form(max_files=0, max_fields=10_000) as form:
            visit = Visit(request, [(name, str(value)) for name, value in form.multi_items()])
        token = visit.form.get("token", "")
        if not secrets.compare_digest(token.encode(), visit.desk.token.encode()):
            stale = "That page is from before the desk started. Go back, reload it and try again."
            return visit.render("refused.html", 403, heading="Nothing was saved", reason=stale)
        return await run_in_threadpool(_answer, page, visit)

    return Route(path, endpoint, methods=["POST"])


def _answer(page: Page, visit: Visit) -> Response:
    try:
        if any(isinstance(part, int) and part > _LARGEST_ID for part in visit.path.values()):
            raise NotFoundError("Nothing has so large a number.")
        return page(visit)
    except WarehouseBusyError as error:
        return visit.render("busy.html", 503, reason=str(error), unsaved=visit.form.multi_items())
    except _UnbuiltError as error:
        return visit.render("unbuilt.html", 503, reason=str(error))
    except duckdb.CatalogException as error:
        missing = str(error).splitlines()[0]
        reason = f"The last build lacks something that this version reads. {missing}"
        return visit.render("unbuilt.html", 503, reason=reason)
    except NotFoundError as error:
        return visit.render("refused.html", 404, heading="Not found", reason=str(error))
    except PadelScoutError as error:
        heading = "Nothing was saved" if visit.form else "That could not be shown"
        return _back_on_form(visit, str(error)) or visit.render(
            "refused.html", 400, heading=heading, reason=str(error)
        )


def _back_on_form(visit: Visit, reason: str) -> Response | None:
    """The page that the refused form stood on, with the reason and all that was typed."""
    request = visit._request
    is_post = request.method == "POST"
    sent = visit.form if is_post else ImmutableMultiDict(visit.query.multi_items())
    path = request.scope["path"]
    # `ui.post` names its page. Any other form is at the address that it sends to, or just above.
    stated = sent.get("form_page") if is_post else None
    for address in [stated] if stated else [path, path.rpartition("/")[0]] if sent else []:
        if page := _render_again(request, address, reason):
            filled = put_back(page, request.method, path, sent)
            # If the form is no longer on the page, show the page as it is now.
            if filled or stated:
                return HTMLResponse(filled or page, 400)
    return None


def _render_again(request: Request, address: str, reason: str) -> str | None:
    try:
        parts = urlsplit(address)
    except ValueError:
        return None
    asked = {"method": "GET", "path": unquote(parts.path), "query_string": parts.query.encode()}
    scope = {**request.scope, **asked, "path_params": {}}
    for route in request.app.routes:
        match, found = route.matches(scope)
        if match == Match.FULL and isinstance(route, _PageRoute):
            visit = Visit(Request({**scope, **found}))
            visit._form_error = reason
            try:
                reply = route.page(visit)
            except (PadelScoutError, duckdb.Error):
                return None
            is_page = isinstance(reply, HTMLResponse) and reply.status_code == 200
            return bytes(reply.body).decode() if is_page else None
    return None
