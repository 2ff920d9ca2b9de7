"""Look at research before it is public, and activate it. Promoting is the command line's alone."""

import mimetypes

from starlette.responses import HTMLResponse, Response

from desk.pages import photos
from desk.visit import NotFoundError, Visit, get, post
from research.verdicts import one_racket
from storefront.assets import assets
from storefront.preview import racket_page
from storefront.release import activation
from storefront.release.states import ReleaseState, release_states
from warehouse import clock
from warehouse.connections import Connection, rows
from warehouse.errors import PadelScoutError
from warehouse.judged_claims import claims_judged_once
from warehouse.wording import counted

_PREVIEW = "/preview/"


def show_all(visit: Visit) -> Response:
    with visit.read() as connection:
        states = release_states(visit.workspace, connection)
    return visit.render("releases.html", states=list(states.values()))


def show_one(visit: Visit) -> Response:
    with (
        visit.read() as connection,
        one_racket(connection, visit.path["racket_id"]),
        claims_judged_once(connection),
    ):
        state = _state(visit, connection)
        drafts = rows(connection, "select * from gates.drafts order by draft_id desc")
        sentences = rows(connection, "select * from gates.sentences order by sentence_id")
    return visit.render("release.html", state=state, drafts=drafts, sentences=sentences)


def move(visit: Visit) -> Response:
    chosen, action = visit.form.getlist("racket_id"), visit.form.get("action")
    if not chosen:
        raise PadelScoutError("Tick at least one racket.")
    with visit.write() as connection:
        if action == "activate":
            moves = activation.activate(connection, chosen, required=True, at=clock.now())
        elif action == "rollback":
            moves = activation.roll_back(connection, chosen, at=clock.now())
        elif action == "clear":
            moves = activation.clear(connection, chosen, at=clock.now())
        else:
            raise PadelScoutError("Choose to activate, roll back or clear.")
    changed = f"Changed {counted(len(moves), 'racket')}. Run padelscout promote to tell buyers."
    return visit.redirect(visit.form.get("back", "/releases"), changed if moves else "No change.")


def preview(visit: Visit) -> Response:
    racket_id = visit.path["racket_id"]
    with visit.read() as connection, one_racket(connection, racket_id):
        if visit.query.get("show") == "active":
            analysis = _state(visit, connection).active
        else:
            analysis = activation.ready_analyses(connection).get(racket_id)
    if not analysis:
        raise NotFoundError("That racket has no such research to preview.")
    return HTMLResponse(racket_page(visit.workspace, racket_id, root=_PREVIEW, analysis=analysis))


def preview_file(visit: Visit) -> Response:
    path = visit.path["path"]
    if path in assets():
        return Response(assets()[path], media_type=mimetypes.guess_type(path)[0])
    if (photo := photos.show(visit)).status_code == 200:
        return photo
    raise NotFoundError("A preview holds one page. For the whole site, run padelscout serve.")


def _state(visit: Visit, connection: Connection) -> ReleaseState:
    if state := release_states(visit.workspace, connection).get(visit.path["racket_id"]):
        return state
    raise NotFoundError("That racket has no finished research.")


ROUTES = [
    get("/releases", show_all),
    post("/releases", move),
    get("/releases/{racket_id}", show_one),
    get("/releases/{racket_id}/preview", preview),
    get(_PREVIEW + "{path:path}", preview_file),
]
